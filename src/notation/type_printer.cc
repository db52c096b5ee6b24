#include "notation/type_printer.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <algorithm>

#include "notation/spelling.h"

namespace vennet::notation {

using namespace types;

namespace {

// A typespec cannot name a recursion in place, so it unrolls this many and then says term().
constexpr size_t kMostUnrolled = 2;

std::string range_text(int64_t least, int64_t greatest) {
  return least == greatest ? std::to_string(least) : fmt::format("{}..{}", least, greatest);
}

}  // namespace

TypePrinter::Phrase TypePrinter::phrase(Type type) {
  const Descent descent(engine_);
  if (engine_.is_empty(type)) return {"none()"};
  const Node& node = unfold(type);
  if (node.whole == kAllKinds) return {"term()"};
  for (const Alias& alias : aliases_) {
    if (kinds_of(alias.type) == node.kinds && engine_.is_equivalent(alias.type, type)) return {alias.text};
  }
  return node.summary.recursive ? reference(type) : unfolded(type);
}

TypePrinter::Phrase TypePrinter::reference(Type type) {
  const auto name = [](size_t index) {
    return fmt::format("self{}", index == 0 ? "" : std::to_string(index + 1));
  };
  const Node* node = &unfold(type);
  const auto outer = std::ranges::find(enclosing_, node, &Enclosing::node);
  if (outer != enclosing_.end() && is_exact()) {
    outer->is_named = true;
    return {name(outer - enclosing_.begin())};
  }
  if (!is_reference(type) && depth_ > 0) return unfolded(type);
  if (!is_exact() && (outer != enclosing_.end() || enclosing_.size() > kMostUnrolled)) return {"term()"};
  enclosing_.push_back({node});
  Phrase body = unfolded(type);
  const bool is_named = enclosing_.back().is_named;
  enclosing_.pop_back();
  return is_named ? Phrase{fmt::format("rec({} = {})", name(enclosing_.size()), body.text)} : body;
}

TypePrinter::Phrase TypePrinter::unfolded(Type type) {
  Phrases members;
  type = take_aliases(type, members);
  if (!unfold(type).is_decision()) {
    if (!engine_.is_empty(type)) members.push_back(ground(type));
    return join_or(std::move(members));
  }
  const size_t start = members.size();
  for (const Summand& part : engine_.summands(type)) members.push_back(summand(part));
  std::ranges::sort(std::span(members).subspan(start), {}, &Phrase::text);
  return join_or(std::move(members));
}

Type TypePrinter::take_aliases(Type type, Phrases& members) {
  const Type whole = type;
  for (const Alias& alias : aliases_) {
    if (!engine_.is_subtype(alias.type, whole) || !engine_.overlaps(alias.type, type)) continue;
    const Type rest = engine_.subtract(type, alias.type);
    // Taking it out must leave less to say, not a negation.
    if (unfold(rest).summary.size > unfold(type).summary.size || (whole_kinds_of(rest) & kInstance) != 0 ||
        (kinds_of(rest) & whole_kinds_of(type) & ~whole_kinds_of(rest)) != 0) {
      continue;
    }
    members.push_back({alias.text});
    type = rest;
  }
  return type;
}

TypePrinter::Phrase TypePrinter::summand(const Summand& summand) {
  Phrases factors;
  for (const Symbol name : summand.inside) factors.push_back({variable(name)});
  std::ranges::sort(factors, {}, &Phrase::text);
  if (!is_exact()) return factors.empty() ? phrase(summand.ground) : factors.front();
  if (summand.ground != term()) factors.push_back(phrase(summand.ground));
  const size_t start = factors.size();
  for (const Symbol name : summand.outside) factors.push_back(negated({variable(name)}));
  std::ranges::sort(std::span(factors).subspan(start), {}, &Phrase::text);
  return join_and(factors);
}

std::string TypePrinter::variable(Symbol name) const {
  std::string text(name.text().substr(0, name.text().find('#')));
  if (text.empty()) return "_";
  if (is_erlang()) text.front() = absl::ascii_toupper(text.front());
  if (dialect_ == Dialect::kElixirSpec && text.find('.') == std::string::npos)
    text.front() = absl::ascii_tolower(text.front());
  return text;
}

TypePrinter::Phrase TypePrinter::ground(Type type) {
  const Node& node = unfold(type);
  // No program can name all instances, so a type that has them began as term().
  if ((node.kinds & kInstance) != 0 && clauses_of(node, kInstance).front()->first().is_top()) {
    return is_exact() ? negated(phrase(engine_.negate(type))) : Phrase{"term()"};
  }
  Phrases members;
  add_integers(node, members);
  add_binaries(node, members);
  for (const Kind kind : {kTuple, kMap}) add_structures(node, kind, members);
  add_lists(node, members);
  for (const Kind kind : {kFunction, kInstance, kPid}) add_structures(node, kind, members);
  if ((node.kinds & kPort) != 0) members.push_back({"port()"});
  if ((node.kinds & kReference) != 0) members.push_back({"reference()"});
  add_atoms(node, members);
  return join_or(std::move(members));
}

void TypePrinter::shorten(Texts& items) {
  if (items.size() <= detail_.items) return;
  has_elided_ = true;
  items.resize(detail_.items);
  items.back() = "...";
}

TypePrinter::Phrase TypePrinter::join_or(Phrases members) {
  if (members.size() == 1) return members.front();
  Texts texts;
  for (Phrase& member : members) {
    // Elision and rounding can make neighbours read alike.
    if (!texts.empty() && texts.back() == member.text) continue;
    texts.push_back(member.binding == Binding::kAnd ? fmt::format("({})", member.text)
                                                    : std::move(member.text));
  }
  if (!is_exact() && texts.size() > detail_.items) {
    has_elided_ = true;
    return {"term()"};
  }
  shorten(texts);
  return {fmt::format("{}", fmt::join(texts, is_exact() ? " or " : " | ")), Binding::kOr};
}

TypePrinter::Phrase TypePrinter::join_and(const Phrases& parts) const {
  if (parts.size() == 1) return parts.front();
  Texts texts;
  for (const Phrase& part : parts)
    texts.push_back(part.binding == Binding::kOr ? fmt::format("({})", part.text) : part.text);
  return {fmt::format("{}", fmt::join(texts, " and ")), Binding::kAnd};
}

TypePrinter::Phrase TypePrinter::negated(const Phrase& operand) const {
  return {operand.binding == Binding::kAtomic ? "not " + operand.text
                                              : fmt::format("not ({})", operand.text)};
}

TypePrinter::Phrase TypePrinter::all_but(std::string whole, Phrases exceptions) {
  if (exceptions.empty() || !is_exact()) return {std::move(whole)};
  return join_and({{std::move(whole)}, negated(join_or(std::move(exceptions)))});
}

void TypePrinter::add_atoms(const Node& node, Phrases& members) {
  std::vector<std::string_view> names;
  for (const Symbol name : node.atoms()) names.push_back(name.text());
  engine_.charge(names.size());
  std::ranges::sort(names, {}, [](std::string_view name) { return std::pair(name == "nil", name); });
  Phrases listed;
  if (std::ranges::count(names, "true") + std::ranges::count(names, "false") == 2) {
    std::erase_if(names, [](std::string_view name) { return name == "true" || name == "false"; });
    listed.push_back({"boolean()"});
  }
  for (const std::string_view name : names) listed.push_back({print_atom(Symbol(name), dialect_)});
  if ((node.base & kAtom) != 0) listed = {all_but("atom()", std::move(listed))};
  members.insert(members.end(), listed.begin(), listed.end());
}

void TypePrinter::add_integers(const Node& node, Phrases& members) {
  constexpr Kinds kNumbers = kInteger | kFloat;
  if ((node.whole & kNumbers) == kNumbers) return members.push_back({"number()"});
  const auto ranges = [](std::span<const int64_t> cuts) {
    Phrases phrases;
    for (; cuts.size() >= 2; cuts = cuts.subspan(2)) phrases.push_back({range_text(cuts[0], cuts[1] - 1)});
    return phrases;
  };
  std::vector<int64_t> cuts(node.cuts().begin(), node.cuts().end());
  const bool from_below = (node.base & kInteger) != 0;
  const bool to_above = from_below == (cuts.size() % 2 == 0);
  Phrases found;
  if (from_below && to_above) {
    found = {all_but("integer()", ranges(cuts))};
  } else if (from_below) {
    // The lowest range is neg_integer(), with or without some more.
    const int64_t end = cuts.front();
    found = {all_but("neg_integer()", end < 0 ? Phrases{{range_text(end, -1)}} : Phrases())};
    cuts.insert(cuts.begin(), 0);
    std::ranges::move(ranges(std::span(cuts).subspan(end > 0 ? 0 : 2)), std::back_inserter(found));
  } else if (to_above) {
    const int64_t start = cuts.back();
    if (start < 0) cuts.push_back(0);
    found = ranges(cuts);
    found.push_back(
        start <= 0 ? Phrase{"non_neg_integer()"}
                   : all_but("pos_integer()", start > 1 ? Phrases{{range_text(1, start - 1)}} : Phrases()));
  } else {
    found = ranges(cuts);
  }
  members.insert(members.end(), found.begin(), found.end());
  if ((node.kinds & kFloat) != 0) members.push_back({"float()"});
}

void TypePrinter::add_binaries(const Node& node, Phrases& members) {
  const bool has_bits = (node.kinds & kBits) != 0;
  const bool is_cofinite = (node.base & kBinary) != 0;
  if (!is_exact()) {
    if (has_bits || (node.kinds & kBinary) != 0) members.push_back({has_bits ? "bitstring()" : "binary()"});
    return;
  }
  Phrases listed;
  engine_.charge(node.strings().size());
  for (const Symbol text : node.strings()) listed.push_back({print_string(text.text(), dialect_)});
  std::ranges::sort(listed, {}, &Phrase::text);
  if (is_cofinite) {
    listed = {all_but(has_bits ? "bitstring()" : "binary()", std::move(listed))};
  } else if (has_bits) {
    listed.push_back(all_but("bitstring()", {{"binary()"}}));
  }
  members.insert(members.end(), listed.begin(), listed.end());
}

}  // namespace vennet::notation
