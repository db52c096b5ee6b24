#include "erlang/module.h"

#include "base/files.h"
#include "beam/elements.h"
#include "erlang/lowering.h"

namespace vennet::erlang {
namespace {

using beam::Reader;
using beam::Term;
using namespace std::string_view_literals;

// `{function, _, _, _, _}` and `{attribute, _, _, _}`. Before OTP 26, atoms were written in Latin-1.
constexpr beam::Openings kFormOpenings = {"h\5w\10function", "h\4w\11attribute"};
constexpr beam::Openings kLatinFormOpenings = {"h\5d\0\10function"sv, "h\4d\0\11attribute"sv};

std::vector<std::string_view> take_forms(Reader& reader) {
  Reader first = reader;
  const bool is_latin = first.list() > 0 && first.tuple() > 0 && first.peek() == beam::Tag::kLatinAtom;
  return beam::take_elements(reader, is_latin ? kLatinFormOpenings : kFormOpenings);
}

class ErlangModule final : public beam::CompiledModule {
 public:
  ErlangModule(const beam::Container& container, std::string_view debug_info, Reader data,
               beam::Origin origin)
      : CompiledModule(container, std::move(origin)) {
    facts_.language = core::Language::kErlang;
    data.expect_tuple(2);
    Index index;
    for (const std::string_view form : take_forms(data)) read_form(Reader(form), index);
    locate_files(container.source(), index);
    set_functions(index.definitions, container, debug_info);
  }

 private:
  struct Index {
    std::vector<Definition> definitions;
    Symbol main_file;  // These two are as `-file` attributes spell them.
    Symbol file;
  };

  void read_form(Reader reader, Index& index) {
    const uint32_t size = reader.tuple();
    if (size == 0) beam::damaged("a form is empty");
    const std::string_view tag = reader.atom();
    if (tag == "function" && size == 5) {
      read_function(reader, index);
    } else if (tag == "attribute" && size == 4) {
      const Position position = beam::read_position(reader);
      const std::string_view name = reader.atom();
      const std::string_view value = reader.take_rest();
      if (!typespecs_.add(name, position, value)) read_attribute(name, position, Reader(value), index);
    }
  }

  void read_function(Reader& reader, Index& index) {
    Arena scratch;
    const Term annotation = Term::read(reader, scratch);
    const Symbol name(reader.atom());
    const int64_t arity = reader.integer().value_or(-1);
    if (arity < 0 || arity > beam::kMaxArity) beam::damaged("a function's arity makes no sense");
    index.definitions.push_back(
        {{.name = {name, static_cast<uint32_t>(arity)},
          .generated = is_generated(annotation) || is_from_generator(index.file.text()),
          .position = position_of(annotation),
          .file = index.file},
         reader.take_rest()});
  }

  void read_attribute(std::string_view name, Position position, Reader reader, Index& index) {
    Arena scratch;
    if (name == "module") {
      facts_.position = position;
    } else if (name == "file") {
      index.file = Symbol(Term::read(reader, scratch)[0].string());
      if (!index.main_file) index.main_file = index.file;
    } else if (name == "behaviour" || name == "behavior") {
      add_behaviours(Term::read(reader, scratch));
    } else if (name == "dialyzer") {
      add_dialyzer_options(Term::read(reader, scratch));
    } else if (name == "import") {
      const Term import = Term::read(reader, scratch);
      for (const Term& function : import[1].list()) {
        imports_.functions[{function[0].symbol(), static_cast<uint32_t>(function[1].integer())}] =
            import[0].symbol();
      }
    }
  }

  // yecc and leex put their own code around the user's.
  static bool is_from_generator(std::string_view file) {
    return file.ends_with("yeccpre.hrl") || file.ends_with("leexinc.hrl");
  }

  // `-file` attributes count from the folder that the compiler ran in, which the source's full path tells.
  void locate_files(const std::string& source, Index& index) {
    const std::string_view main_file = index.main_file.text();
    facts_.file = locate(source.empty() ? std::string(main_file) : source);
    const size_t folder_size =
        source.ends_with(main_file) ? source.size() - main_file.size() : source.rfind('/') + 1;
    absl::flat_hash_map<Symbol, Symbol> located{{index.main_file, facts_.file}, {Symbol(), facts_.file}};
    for (Definition& definition : index.definitions) {
      Symbol& file = located[definition.head.file];
      if (!file) {
        const std::string noted(definition.head.file.text());
        const bool counts_from_folder = !noted.starts_with('/') && folder_size > 0;
        file = locate(counts_from_folder ? absolute_path(source.substr(0, folder_size) + noted) : noted);
      }
      definition.head.file = file;
    }
  }

  const core::Body* lower(const core::FunctionHead& head, Reader clauses) const override {
    return Lowering({*this, typespecs_, imports_}, head, arena_).function(clauses);
  }

  Imports imports_;
};

}  // namespace

std::unique_ptr<core::Module> read_module(const beam::Container& container, std::string_view debug_info,
                                          Reader data, beam::Origin origin) {
  return std::make_unique<ErlangModule>(container, debug_info, data, std::move(origin));
}

}  // namespace vennet::erlang
