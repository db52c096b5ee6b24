#include <fmt/format.h>

#include <algorithm>

#include "notation/elaborator.h"
#include "notation/spelling.h"
#include "notation/type_printer.h"

namespace vennet::notation {

using namespace types;

namespace {

// The one literal that a type is, if it is a list cell.
const Literal* only_cell(Type type) {
  const Node& node = stored(type);
  if (node.kinds != kCons || node.clauses().size() != 1 || !node.clauses().front()->is_literal())
    return nullptr;
  const Literal& literal = node.clauses().front()->first();
  return literal.repeats ? nullptr : &literal;
}

Field find_field(const Literal& map, Type key) {
  const auto found = std::ranges::find(map.slots, key, &Field::key);
  return found != map.slots.end() && !found->optional ? *found : Field();
}

}  // namespace

std::string TypePrinter::part(Type type) {
  // A scalar is hardly longer than the mark that would stand for it.
  const bool is_past_limit = depth_ >= detail_.depth || (may_elide() && ++parts_printed_ > kMostParts);
  if (is_past_limit && (kinds_of(type) & ~whole_kinds_of(type) & kStructuredKinds) != 0) {
    const auto alias =
        std::ranges::find(aliases_, &unfold(type), [](const Alias& alias) { return &unfold(alias.type); });
    if (alias != aliases_.end()) return alias->text;
    has_elided_ = true;
    return is_exact() ? "..." : "term()";
  }
  ++depth_;
  std::string text = print(type);
  --depth_;
  return text;
}

TypePrinter::Texts TypePrinter::parts(std::span<const Field> slots) {
  Texts texts;
  for (const Field& slot : slots) texts.push_back(part(slot.value));
  return texts;
}

void TypePrinter::add_structures(const Node& node, Kind kind, Phrases& members) {
  const size_t start = members.size();
  for (const Clause* member : clauses_of(node, kind)) {
    if (!is_empty(engine_, *member)) members.push_back(clause(*member));
  }
  // A success reads best before its failures.
  std::ranges::sort(std::span(members).subspan(start), {}, [](const Phrase& member) {
    return std::pair(!member.text.starts_with("{:ok,") && !member.text.starts_with("{ok,"),
                     std::string_view(member.text));
  });
}

void TypePrinter::add_lists(const Node& node, Phrases& members) {
  bool has_empty = (node.kinds & kEmptyList) != 0;
  if (has_empty && (node.whole & kCons) != 0) return members.push_back({"maybe_improper_list()"});
  Type lists = engine_.restrict(type_of(node), kCons);
  const bool all_repeat = std::ranges::all_of(clauses_of(node, kCons), [](const Clause* member) {
    return member->is_literal() && member->first().repeats;
  });
  if (!is_exact() && !all_repeat)
    lists = engine_.non_empty_list(engine_.list_elements(lists), engine_.list_terminators(lists));
  Phrases found;
  bool empty_is_said = false;
  for (const Clause* member : clauses_of(unfold(lists), kCons)) {
    if (is_empty(engine_, *member)) continue;
    const Literal& first = member->first();
    if (has_empty && member->is_literal() && first.repeats && first.slots[1].value == of_kinds(kEmptyList)) {
      found.push_back({proper_list(first.slots[0].value)});
      empty_is_said = true;
    } else {
      found.push_back(clause(*member));
    }
  }
  std::ranges::sort(found, {}, &Phrase::text);
  if (has_empty && !empty_is_said) members.push_back({"[]"});
  members.insert(members.end(), found.begin(), found.end());
}

TypePrinter::Phrase TypePrinter::clause(const Clause& clause) {
  engine_.charge(1);
  if (!is_exact()) {
    if (clause.positives().size() == 1) return {literal(clause.first())};
    if (clause.kind() == kFunction) {
      // One arrow that they all imply would need a union of tuples as its parameters.
      Texts arrows;
      for (const Literal* positive : clause.positives()) arrows.push_back(literal(*positive));
      return {std::ranges::min(arrows)};
    }
    Draft whole = meet_all(engine_, clause.positives(), Mode::kSimplifying);
    return {literal(*build(whole))};
  }
  const auto sorted = [&](Literals literals) {
    Phrases phrases;
    for (const Literal* item : literals) phrases.push_back({literal(*item)});
    std::ranges::sort(phrases, {}, &Phrase::text);
    return phrases;
  };
  Phrases factors = sorted(clause.positives());
  if (!clause.negatives().empty()) factors.push_back(negated(join_or(sorted(clause.negatives()))));
  return join_and(factors);
}

std::string TypePrinter::literal(const Literal& literal) {
  switch (literal.kind) {
    case kTuple:
      return tuple(literal);
    case kCons:
      if (literal.is_top()) return run(term(), term());
      return literal.repeats ? run(literal.slots[0].value, literal.slots[1].value) : cells(literal);
    case kMap:
      return map(literal);
    case kFunction:
      return arrow(literal);
    case kPid:
      return literal.is_top() || !is_exact() ? "pid()" : fmt::format("pid({})", part(literal.slots[0].value));
    default:
      if (!is_exact()) return "term()";
      if (literal.slots.empty()) return std::string(literal.name.text());
      return fmt::format("{}[{}]", literal.name.text(), fmt::join(parts(literal.slots), ", "));
  }
}

std::string TypePrinter::tuple(const Literal& tuple) {
  if (tuple.is_top() || (tuple.open && !is_exact())) return "tuple()";
  Texts elements = parts(tuple.slots);
  if (tuple.open) elements.emplace_back("...");
  return fmt::format("{{{}}}", fmt::join(elements, ", "));
}

std::string TypePrinter::proper_list(Type element) {
  if (is_exact()) return fmt::format("list({})", part(element));
  if (element == term()) return "list()";
  if (!is_erlang() && kinds_of(element) == kTuple && !has_variables(element)) {
    const Type value = engine_.element(element, 1);
    if (engine_.tuple(std::array{of_kinds(kAtom), value}) == element) {
      return value == term() ? "keyword()" : fmt::format("keyword({})", part(value));
    }
  }
  return fmt::format("[{}]", part(element));
}

std::string TypePrinter::run(Type element, Type terminator) {
  if (terminator == of_kinds(kEmptyList)) {
    return is_exact() ? fmt::format("non_empty_list({})", part(element))
                      : fmt::format("[{}, ...]", part(element));
  }
  const std::string first = part(element);
  const bool ends_in_anything = (whole_kinds_of(terminator) | kCons) == kAllKinds;
  // Written as term(), the terminator would bring lists of anything with it.
  const std::string last =
      ends_in_anything && (element == term() || !is_exact()) ? "term()" : part(terminator);
  return fmt::format("{}({}, {})", is_exact() ? "non_empty_list" : "nonempty_maybe_improper_list", first,
                     last);
}

std::string TypePrinter::cells(const Literal& first) {
  if (!is_exact()) return run(engine_.list_elements(first.type()), engine_.list_terminators(first.type()));
  Texts elements;
  Type rest;
  for (const Literal* cell = &first; cell != nullptr; cell = only_cell(rest)) {
    elements.push_back(part(cell->slots[0].value));
    rest = cell->slots[1].value;
  }
  // To the parser, [t] is a list of any length.
  const bool is_closed = rest == of_kinds(kEmptyList) && (elements.size() > 1 || may_elide());
  shorten(elements);
  return fmt::format("[{}{}]", fmt::join(elements, ", "), is_closed ? "" : " | " + part(rest));
}

std::string TypePrinter::field(const Field& field) {
  const std::optional<Symbol> name = as_atom(field.key);
  if (is_erlang())
    return fmt::format("{} {} {}", print(field.key), field.optional ? "=>" : ":=", part(field.value));
  if (!is_exact()) {
    if (name && !field.optional) return fmt::format("{} {}", print_key(*name), part(field.value));
    return fmt::format("optional({}) => {}", print(field.key), part(field.value));
  }
  std::string value = field.optional && engine_.is_empty(field.value) ? "not_set()" : part(field.value);
  if (field.optional && value != "not_set()") value = fmt::format("if_set({})", value);
  return name ? fmt::format("{} {}", print_key(*name), value)
              : fmt::format("{} => {}", print_string(as_string(field.key)->text(), dialect_), value);
}

std::string TypePrinter::domain(const KeyDomain& domain) {
  const std::string keys = print(of_kinds(domain.keys));
  const std::string value = part(domain.value);
  return is_erlang() ? fmt::format("{} => {}", keys, value) : fmt::format("optional({}) => {}", keys, value);
}

std::string TypePrinter::map(const Literal& map) {
  if (map.is_top()) return "map()";
  const Symbol tag = as_atom(find_field(map, struct_key()).value).value_or(Symbol());
  const bool is_struct = !is_erlang() && is_module_alias(tag);
  const bool has_row = std::ranges::find(map.slots, row_key(), &Field::key) != map.slots.end();
  const Type row = has_row ? domain_value(map.domains, kFunction) : none();

  // Elixir wants the keyword pairs last.
  Texts pairs;
  Texts keywords;
  Type string_values;
  for (const Field& slot : map.slots) {
    const bool is_atom = as_atom(slot.key).has_value();
    if (slot.key == row_key() || (!is_exact() && slot.value.is_none())) continue;
    if (is_struct && (slot.key == struct_key() || (slot.value == term() && !slot.optional))) continue;
    if (is_struct && !is_exact() && (slot.optional || !is_atom)) continue;
    if (!is_exact() && !is_atom) {
      string_values = engine_.unite(string_values, slot.value);
    } else {
      (is_atom && (is_exact() || !slot.optional) ? keywords : pairs).push_back(field(slot));
    }
  }
  std::ranges::sort(pairs);
  std::ranges::sort(keywords);
  const bool open = is_open_map(map) || !row.is_none();
  if (!is_struct && !open) {
    // A typespec has no string literals, so their fields join the domain of binaries.
    const Kinds merged = string_values.is_none() ? 0 : kBinary;
    if (merged != 0)
      pairs.push_back(domain({merged, engine_.unite(string_values, domain_value(map.domains, merged))}));
    for (const KeyDomain& other : map.domains) {
      if ((other.keys & ~merged) != 0)
        pairs.push_back(domain({static_cast<Kinds>(other.keys & ~merged), other.value}));
    }
  }
  for (const KeyDomain& other : map.domains) {
    if (is_exact() && !row.is_none() && other.value != row) pairs.push_back(domain(other));
  }
  if (open && !is_struct && !is_exact()) {
    if (pairs.empty() && keywords.empty()) return "map()";
    (is_erlang() ? keywords : pairs).push_back(domain({kAllKinds, term()}));
  }
  pairs.insert(pairs.end(), keywords.begin(), keywords.end());
  if (!is_exact())
    return fmt::format("{}{}{{{}}}", is_erlang() ? "#" : "%", is_struct ? print_atom(tag) : "",
                       fmt::join(pairs, ", "));
  shorten(pairs);
  if (!row.is_none()) {
    pairs.push_back("..." + print(row));
  } else if (open && !is_struct) {
    pairs.insert(pairs.begin(), "...");
  }
  return fmt::format("%{}{{{}}}", is_struct ? print_atom(tag) : "", fmt::join(pairs, ", "));
}

std::string TypePrinter::arrow(const Literal& arrow) {
  if (arrow.is_top()) return "fun()";
  const auto slots = arrow.slots.first(arrow.slots.size() - 1);
  // People write a function of some arity with term(), which a typespec reads loosely.
  const bool says_only_arity = !is_exact() && !slots.empty() && slots.front().value.is_none();
  const Texts parameters = says_only_arity ? Texts(slots.size(), "term()") : parts(slots);
  const std::string result = part(arrow.slots.back().value);
  if (is_erlang()) return fmt::format("fun(({}) -> {})", fmt::join(parameters, ", "), result);
  return fmt::format("({}{}-> {})", fmt::join(parameters, ", "), parameters.empty() ? "" : " ", result);
}

}  // namespace vennet::notation
