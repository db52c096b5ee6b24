#include "check/driver/signature_writer.h"

#include <fmt/format.h>

#include <algorithm>

#include "check/evaluate/specialisation.h"
#include "check/flow/report_builder.h"

namespace vennet::check {
namespace {

using notation::Dialect;

// What a reader takes in at a glance.
constexpr int kDeepestShownPart = 3;
constexpr size_t kMostShownMembers = 8;
constexpr size_t kMostShownFields = 6;
constexpr size_t kMostOverloads = 3;
constexpr size_t kLongestShownType = 100;

struct Line {
  Types parameters;
  Type result;
};

void erase_fields(types::MapShape& shape, absl::FunctionRef<bool(const types::Field&)> is_unwanted) {
  shape.fields.erase(std::remove_if(shape.fields.begin(), shape.fields.end(), is_unwanted),
                     shape.fields.end());
}

// Rounds a type up to one that reads well.
class Simplifier {
 public:
  // `keeps_length` says that a list which is never empty must be shown so, as for a parameter.
  Simplifier(Engine& engine, std::span<const notation::Alias> aliases, bool keeps_length)
      : engine_(engine), aliases_(aliases), keeps_length_(keeps_length) {}

  Type simplify(Type type, int depth_left) {
    if (type == known().term || std::ranges::find(aliases_, type, &notation::Alias::type) != aliases_.end())
      return type;
    // "Anything but" is no news.
    if (is_any_data(type) && !types::has_variables(type)) return known().term;
    Type simple;
    const std::vector<Type> members = engine_.members(type);
    for (const Type member : members) {
      simple = engine_.unite(
          simple, members.size() > kMostShownMembers ? coarse(member) : simplify_member(member, depth_left));
    }
    return simple;
  }

 private:
  static Type coarse(Type member) { return types::of_kinds(types::kinds_of(member)); }

  Type simplify_member(Type member, int depth_left) {
    if (types::has_variables(member) && !engine_.enclosing_variables(member).empty()) return member;
    if (has_some(member, types::kMap)) return simplify_map(member, depth_left);
    if (has_some(member, types::kFunction)) return simplify_function(member);
    if (has_some(member, types::kAtom)) return types::as_atom(member) ? member : known().atom;
    if (has_some(member, types::kInteger)) return simplify_integers(member);
    if (has_some(member, types::kCons)) {
      const Type elements =
          depth_left == 0 ? known().term : simplify(engine_.list_elements(member), depth_left - 1);
      const Type end = engine_.list_terminators(member);
      // A tail of which nothing is known is taken to be a list, as a person would.
      if (has_some(end, types::kEmptyList))
        return keeps_length_ ? engine_.non_empty_list(elements, known().empty_list) : engine_.list(elements);
      return engine_.non_empty_list(elements, coarse(end));
    }
    if (!has_some(member, types::kTuple) || depth_left == 0) return coarse(member);
    Type tuples;
    for (types::TupleShape& shape : engine_.tuples(member)) {
      if (shape.open) return known().tuple;
      for (Type& element : shape.elements) element = simplify(element, depth_left - 1);
      tuples = engine_.unite(tuples, engine_.tuple(shape.elements));
    }
    return tuples;
  }

  Type simplify_integers(Type member) {
    const types::IntegerBounds bounds = types::integer_bounds(member);
    const bool is_counting = bounds.least && *bounds.least >= 0 && !bounds.greatest;
    return is_counting ? types::integers(std::min<int64_t>(*bounds.least, 1), std::nullopt) : known().integer;
  }

  Type simplify_function(Type member) {
    constexpr size_t kLargestShownArity = 6;
    for (size_t arity = 0; arity <= kLargestShownArity; ++arity) {
      if (engine_.is_subtype(member, engine_.functions_of_arity(arity)))
        return engine_.functions_of_arity(arity);
    }
    return coarse(member);
  }

  Type simplify_map(Type member, int depth_left) {
    if (const std::optional<Symbol> name = struct_name(engine_, member))
      return map_with(engine_, known().struct_key, types::atom(*name));
    Type maps;
    for (types::MapShape& shape : engine_.maps(member)) {
      erase_fields(shape,
                   [&](const types::Field& field) { return field.optional && !shape.domains.empty(); });
      const bool has_other_keys =
          !shape.domains.empty() || !std::ranges::all_of(shape.fields, [](const types::Field& field) {
            return types::as_atom(field.key).has_value();
          });
      if (depth_left == 0 || shape.fields.size() > kMostShownFields) return known().map;
      erase_fields(shape, [](const types::Field& field) { return !types::as_atom(field.key); });
      for (types::Field& field : shape.fields) field.value = simplify(field.value, depth_left - 1);
      if (has_other_keys) shape.domains = {{types::kAllKinds, known().term}};
      maps = engine_.unite(maps, engine_.map(shape));
    }
    return maps;
  }

  Engine& engine_;
  std::span<const notation::Alias> aliases_;
  bool keeps_length_;
};

class SignatureWriter {
 public:
  SignatureWriter(Task& task, Function& function, const Summary& summary, SignatureStyle style)
      : task_(task), engine_(task.worker.engine), function_(function), summary_(summary) {
    const bool is_erlang = function.module->facts().language == core::Language::kErlang;
    dialect_ = style == SignatureStyle::kDollar ? Dialect::kSignature
               : is_erlang                      ? Dialect::kErlangSpec
                                                : Dialect::kElixirSpec;
    add_protocol_aliases();
  }

  std::vector<std::string> write() {
    std::vector<Line> lines = overloads();
    if (lines.size() == 1 && summary_.is_generic && !summary_.is_recursive)
      generalise_over_parameters(lines[0]);
    std::vector<std::string> texts;
    for (const Line& line : lines) texts.push_back(write(line, texts.empty(), &line == &lines.back()));
    return texts;
  }

 private:
  // What a call of a protocol teaches of its argument is best shown by the protocol's name.
  void add_protocol_aliases() {
    if (dialect_ == Dialect::kErlangSpec) return;
    for (const std::string_view name : {"Enumerable", "String.Chars"}) {
      const bool is_enumerable = name == "Enumerable";
      Function* example = task_.worker.function(Symbol(is_enumerable ? "Elixir.Enum" : "Elixir.String.Chars"),
                                                {Symbol(is_enumerable ? "to_list" : "to_string"), 1});
      const Contract* contract = example != nullptr ? task_.worker.knowledge.contract(*example) : nullptr;
      if (contract != nullptr)
        aliases_.push_back({fmt::format("{}.t()", name), contract->overloads.back().parameters[0].learnt});
    }
    aliases_.push_back({"Access.t()", engine_.unite(known().nil, types::of_kinds(kListKinds | types::kMap))});
  }

  Type simplify(Type type, bool is_parameter = false) {
    Simplifier simplifier(engine_, aliases_, is_parameter);
    for (int depth = kDeepestShownPart;; --depth) {
      const Type simple = simplifier.simplify(type, depth);
      if (depth == 0 || print(simple).size() <= kLongestShownType) return simple;
    }
  }

  void merge(Line& into, const Line& other) {
    for (size_t index = 0; index < into.parameters.size(); ++index) {
      into.parameters[index] = simplify(engine_.unite(into.parameters[index], other.parameters[index]), true);
    }
    into.result = simplify(engine_.unite(into.result, other.result));
  }

  // Overloads are kept only where they are few, apart, and tell different results.
  std::vector<Line> overloads() {
    const bool ever_returns = std::ranges::any_of(
        summary_.arrows, [](const InferredArrow& arrow) { return arrow.result.arrives(); });
    std::vector<Line> lines;
    for (const InferredArrow& arrow : summary_.arrows) {
      if (ever_returns && !arrow.result.arrives()) continue;
      Line line{.result = simplify(arrow.result.type)};
      for (const Type parameter : arrow.domain) line.parameters.push_back(simplify(parameter, true));
      const auto same = std::ranges::find(lines, line.result, &Line::result);
      if (same != lines.end()) {
        merge(*same, line);
      } else {
        lines.push_back(std::move(line));
      }
    }
    if (lines.empty()) return {{Types(function_.name.arity, known().term), known().term}};
    if (lines.size() <= kMostOverloads && are_apart(lines)) return lines;
    for (const Line& line : std::span(lines).subspan(1)) merge(lines[0], line);
    lines.resize(1);
    return lines;
  }

  bool are_apart(std::span<const Line> lines) {
    for (size_t index = 0; index < lines.size(); ++index) {
      if (is_singleton(lines[index].result) && engine_.is_subtype(lines[index].result, known().boolean))
        return false;
      for (const Line& other : lines.first(index)) {
        if (engine_.overlaps(engine_.tuple(lines[index].parameters), engine_.tuple(other.parameters)))
          return false;
      }
    }
    return true;
  }

  // Evaluates the body on rigid variables, and keeps those that come out in the result.
  void generalise_over_parameters(Line& line) {
    constexpr size_t kLetters = 26;
    if (line.parameters.size() > kLetters) return;
    Values arguments;
    std::vector<Symbol> names;
    for (const Type parameter : line.parameters) {
      names.emplace_back(fmt::format("v{}", names.size()));
      const Type variable = types::variable(names.back());
      const Type type = parameter == known().term          ? variable
                        : parameter == known().proper_list ? engine_.list(variable)
                                                           : parameter;
      arguments.push_back(dynamic(type));
    }
    Type result = simplify(evaluate_silently(task_, function_, arguments).type);
    if (result.is_none()) return;
    Line generic = line;
    for (size_t index = 0; index < names.size(); ++index) {
      if (!engine_.mentions(result, names[index])) continue;
      const char first = dialect_ == Dialect::kErlangSpec ? 'A' : 'a';
      variables_.emplace_back(1, static_cast<char>(first + variables_.size()));
      const types::Substitution renaming = {{names[index], types::variable(Symbol(variables_.back()))}};
      generic.parameters[index] = engine_.substitute(arguments[index].type, renaming);
      result = engine_.substitute(result, renaming);
    }
    generic.result = result;
    // A variable inside an intersection or negation cannot be written in a typespec.
    const std::string exact = notation::print(engine_, result);
    if (variables_.empty() || exact.find(" and ") != std::string::npos) {
      variables_.clear();
    } else {
      line = generic;
    }
  }

  std::string print(Type type) {
    if (dialect_ == Dialect::kSignature && type == known().term) return "dynamic()";
    if (dialect_ != Dialect::kSignature && type.is_none()) return "no_return()";
    return notation::print(engine_, type, {dialect_, aliases_});
  }

  std::string write(const Line& line, bool is_first, bool is_last) {
    std::vector<std::string> parameters;
    for (const Type parameter : line.parameters) parameters.push_back(print(parameter));
    const std::string list = fmt::format("({})", fmt::join(parameters, ", "));
    const std::string result = print(line.result);
    const std::string_view name = function_.name.name.text();
    if (dialect_ == Dialect::kErlangSpec) {
      const std::string lead = fmt::format("-spec {}", notation::print_atom(function_.name.name, dialect_));
      return fmt::format("{}{} -> {}{}", is_first ? lead : std::string(lead.size(), ' '), list, result,
                         is_last ? "." : ";");
    }
    const std::string_view bound = dialect_ == Dialect::kElixirSpec ? ": var" : ": term()";
    const std::string quantifiers =
        variables_.empty()
            ? ""
            : fmt::format(" when {}{}", fmt::join(variables_, fmt::format("{}, ", bound)), bound);
    if (dialect_ == Dialect::kElixirSpec)
      return fmt::format("@spec {}{} :: {}{}", name, list, result, quantifiers);
    const char comment = function_.module->facts().language == core::Language::kErlang ? '%' : '#';
    if (is_first && is_last) return fmt::format("{} $ {} -> {}{}", comment, list, result, quantifiers);
    return fmt::format("{} {} ({} -> {}){}", comment, is_first ? '$' : ' ', list, result,
                       is_last ? "" : " and");
  }

  Task& task_;
  Engine& engine_;
  Function& function_;
  const Summary& summary_;
  Dialect dialect_;
  std::vector<notation::Alias> aliases_;
  std::vector<std::string> variables_;
};

bool is_plain_name(std::string_view name) {
  const auto is_word_byte = [](unsigned char byte) {
    return std::isalnum(byte) != 0 || byte == '_' || byte >= 0x80;
  };
  if (name.ends_with('?') || name.ends_with('!')) name.remove_suffix(1);
  return !name.empty() && std::isupper(static_cast<unsigned char>(name[0])) == 0 &&
         std::ranges::all_of(name, is_word_byte);
}

}  // namespace

std::vector<std::string> write_signature(Task& task, Function& function, const Summary& summary,
                                         SignatureStyle style) {
  const bool is_elixir = function.module->facts().language == core::Language::kElixir;
  if (is_elixir && !is_plain_name(function.name.name.text())) return {};
  return SignatureWriter(task, function, summary, style).write();
}

std::string write_contract(Task& task, const ModuleInfo& from, const Contract& contract) {
  Knowledge& knowledge = task.worker.knowledge;
  const std::vector<notation::Alias> aliases = aliases_in_sight(knowledge, from, contract.signature);
  const auto print = [&](const notation::TypeExpr* syntax) {
    return notation::print(task.worker.engine, knowledge.elaborate(*syntax, contract.trust),
                           {Dialect::kSignature, aliases});
  };
  std::vector<std::string> arrows;
  for (const notation::TypeExpr* arrow : contract.signature->arrows) {
    std::vector<std::string> parameters;
    for (const notation::TypeExpr* parameter : arrow->parts.first(arrow->parts.size() - 1))
      parameters.push_back(print(parameter));
    arrows.push_back(fmt::format("({}) -> {}", fmt::join(parameters, ", "), print(arrow->parts.back())));
  }
  return arrows.size() == 1 ? arrows[0] : fmt::format("({})", fmt::join(arrows, ") and ("));
}

}  // namespace vennet::check
