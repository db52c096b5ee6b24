#include "elixir/module.h"

#include <absl/container/flat_hash_set.h>

#include <algorithm>

#include "beam/elements.h"
#include "core/names.h"
#include "elixir/lowering.h"

namespace vennet::elixir {
namespace {

using beam::Reader;
using beam::Term;
using core::Expr;
using core::Form;

// `{{name, arity}, kind, meta, clauses}`
constexpr beam::Openings kDefinitionOpenings = {"h\4h\2w", "h\4h\2d"};

// Turns the default of a struct's field, which is a plain term, into an expression.
class ConstantLowering {
 public:
  ConstantLowering(Arena& arena, Position position) : build_(arena), site_{position, true} {}

  const Expr* lower(const Term& term) {
    const beam::Nesting nesting(depth_, beam::kMaxCodeDepth);
    beam::ExprList parts;
    for (const Term& part : term.parts()) parts.push_back(lower(part));
    switch (term.kind()) {
      case Term::Kind::kAtom:
        return build_.atom(term.symbol(), site_);
      case Term::Kind::kInteger:
        return build_.integer(term.integer(), site_);
      case Term::Kind::kBigInteger:
        return build_.node(Form::kBigInteger, site_);
      case Term::Kind::kFloat:
        return build_.node(Form::kFloat, site_);
      case Term::Kind::kBinary:
        return build_.string(term.binary(), site_);
      case Term::Kind::kTuple:
        return build_.node(Form::kTuple, site_, parts);
      case Term::Kind::kList:
        return build_.node(Form::kList, site_, parts);
      case Term::Kind::kImproperList:
        return build_.node(Form::kCons, site_, parts);
      case Term::Kind::kMap:
        return build_.map(parts, site_);
      default:
        return build_.node(Form::kForeign, site_);
    }
  }

 private:
  beam::Builder build_;
  beam::Site site_;
  int depth_ = 0;
};

bool has_only_super(Reader clauses) {
  if (clauses.list() != 1) return false;
  clauses.expect_tuple(4);
  clauses.skip(3);
  return clauses.peek() == beam::Tag::kTuple && clauses.tuple() == 3 && clauses.at_atom() &&
         clauses.atom() == "super";
}

class ElixirModule final : public beam::CompiledModule {
 public:
  ElixirModule(const beam::Container& container, std::string_view debug_info, Reader data,
               beam::Origin origin)
      : CompiledModule(container, std::move(origin)) {
    data.expect_tuple(3);
    if (data.atom() != "elixir_v1")
      throw beam::Malformed("its debug info is of a newer Elixir than vennet knows");
    Index index;
    for (uint32_t count = data.map(); count > 0; --count) read_entry(data, index);
    data.each_element([&] { read_typespec(data); });
    facts_.file = locate(std::string(index.file));
    set_functions(definitions(index), container, debug_info);
  }

 private:
  struct Entry {
    core::FunctionName name;
    DefinitionMeta meta;
    std::string_view clauses;
  };
  struct Index {
    std::string_view file;
    std::string_view relative_file;
    std::vector<Entry> entries;
  };

  void read_entry(Reader& reader, Index& index) {
    const std::string_view key = reader.atom();
    Arena scratch;
    if (key == "definitions") {
      for (const std::string_view definition : beam::take_elements(reader, kDefinitionOpenings))
        index.entries.push_back(read_definition(Reader(definition)));
    } else if (key == "file") {
      index.file = reader.binary();
    } else if (key == "relative_file") {
      index.relative_file = reader.binary();
    } else if (key == "line" || key == "anno") {
      facts_.position = position_of(Term::read(reader, scratch));
    } else if (key == "attributes" || key == "compile_opts") {
      reader.each_element([&] { read_attribute(reader, scratch); });
    } else if (key == "no_warn_undefined") {
      add_may_be_absent(Term::read(reader, scratch));
    } else if (key == "struct") {
      read_struct(Term::read(reader, scratch));
    } else {
      reader.skip();
    }
  }

  Entry read_definition(Reader reader) {
    reader.expect_tuple(4);
    core::FunctionName name = beam::read_function_name(reader);
    if (reader.atom().starts_with("defmacro")) name = {macro_name(name.name.text()), name.arity + 1};
    const DefinitionMeta meta = read_definition_meta(reader);
    has_columns_ |= meta.position.column != 0;
    return {name, meta, reader.take_rest()};
  }

  void read_attribute(Reader& reader, Arena& scratch) {
    if (reader.peek() != beam::Tag::kTuple) return reader.skip();
    const uint32_t size = reader.tuple();
    if (size != 2 || !reader.at_atom()) return reader.skip(size);
    const std::string_view name = reader.atom();
    if (name == "behaviour") return add_behaviours(Term::read(reader, scratch));
    if (name == "dialyzer") return add_dialyzer_options(Term::read(reader, scratch));
    if (name == "no_warn_undefined") return add_may_be_absent(Term::read(reader, scratch));
    if (name == "__protocol__") {
      const Term* fallback = Term::read(reader, scratch).find("fallback_to_any");
      facts_.is_protocol = true;
      facts_.falls_back_to_any = fallback != nullptr && fallback->is_atom("true");
    } else if (name == "__impl__") {
      const Term options = Term::read(reader, scratch);
      if (const Term* protocol = options.find("protocol")) facts_.implemented_protocol = protocol->symbol();
      if (const Term* target = options.find("for")) facts_.implemented_for = target->symbol();
    } else {
      reader.skip();
    }
  }

  // A module, `{module, name, arity}`, or a list of those.
  void add_may_be_absent(const Term& value) {
    for (const Term& entry : beam::one_or_many(value)) {
      const Term& module = entry.size() > 0 ? entry[0] : entry;
      if (module.is(Term::Kind::kAtom)) facts_.may_be_absent.push_back(module.symbol());
    }
  }

  void read_struct(const Term& fields) {
    facts_.is_struct = fields.is(Term::Kind::kList);
    for (const Term& field : fields.parts()) {
      const Term* name = field.find("field");
      const Term* initial = field.find("default");
      if (name == nullptr) beam::damaged("a struct's field has no name");
      struct_fields_.push_back({name->symbol(), initial != nullptr
                                                    ? ConstantLowering(arena_, {}).lower(*initial)
                                                    : beam::Builder(arena_).atom(beam::names().nil, {})});
    }
  }

  void read_typespec(Reader& reader) {
    reader.expect_tuple(4);
    reader.skip();
    const Position position = beam::read_position(reader);
    const std::string_view kind = reader.atom();
    typespecs_.add(kind, position, reader.take_term());
  }

  std::vector<Definition> definitions(Index& index) {
    std::ranges::sort(index.entries, {}, [](const Entry& entry) {
      return std::tuple(entry.meta.position, entry.name.name, entry.name.arity);
    });
    absl::flat_hash_set<core::FunctionName> takes_defaults;
    for (const Entry& entry : index.entries) {
      for (uint32_t left_out = 1; left_out <= std::min(entry.meta.defaults, entry.name.arity); ++left_out) {
        takes_defaults.insert({entry.name.name, entry.name.arity - left_out});
      }
    }
    std::vector<Definition> definitions;
    definitions.reserve(index.entries.size());
    for (const Entry& entry : index.entries) {
      core::FunctionHead head{
          .name = entry.name,
          .generated = entry.meta.generated || entry.meta.author != Author::kUser,
          .fills_defaults = takes_defaults.contains(entry.name) && has_only_super(Reader(entry.clauses)),
          .position = entry.meta.position.line != 0 ? entry.meta.position : facts_.position,
          .file = facts_.file};
      if (!entry.meta.file.empty()) {
        head.position = {entry.meta.line_in_file};
        head.file = locate(beside(index, entry.meta.file));
        other_files_[entry.name] = Symbol(entry.meta.file);
      }
      definitions.push_back({head, entry.clauses});
    }
    return definitions;
  }

  // A relative path counts from the folder that the compiler ran in.
  static std::string beside(const Index& index, std::string_view file) {
    if (file.starts_with('/') || !index.file.ends_with(index.relative_file)) return std::string(file);
    const std::string_view root = index.file.substr(0, index.file.size() - index.relative_file.size());
    return std::string(root.empty() ? "/" : root).append(file);
  }

  const core::Body* lower(const core::FunctionHead& head, Reader clauses) const override {
    const auto other_file = other_files_.find(head.name);
    const Surroundings surroundings{
        facts_.name, has_columns_, head.name.name.text().starts_with(core::kMacroPrefix),
        other_file != other_files_.end() ? other_file->second.text() : std::string_view()};
    return Lowering(surroundings, head, arena_).function(clauses);
  }

  bool has_columns_ = false;
  absl::flat_hash_map<core::FunctionName, Symbol> other_files_;
};

}  // namespace

std::unique_ptr<core::Module> read_module(const beam::Container& container, std::string_view debug_info,
                                          Reader data, beam::Origin origin) {
  return std::make_unique<ElixirModule>(container, debug_info, data, std::move(origin));
}

}  // namespace vennet::elixir
