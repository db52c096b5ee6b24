// Every comprehension is one over a list that makes a list, with library calls at either end.

#include <algorithm>
#include <climits>

#include "erlang/lowering.h"

namespace vennet::erlang {
namespace {

using beam::ExprList;
using beam::Term;
using core::Expr;
using core::Form;

enum class Source : uint8_t { kNone, kList, kMap, kBits };

// Each generator has a strict twin, which raises where the plain one skips.
Source source_kind(const Term& qualifier) {
  const std::string_view tag = qualifier[0].atom();
  if (tag.starts_with("generate")) return Source::kList;
  if (tag.starts_with("m_generate")) return Source::kMap;
  return tag.starts_with("b_generate") ? Source::kBits : Source::kNone;
}

bool is_guard_function(std::string_view name) {
  constexpr std::string_view kOthers[] = {"abs",     "bit_size", "byte_size", "element", "hd", "length",
                                          "map_get", "map_size", "node",      "size",    "tl", "tuple_size"};
  if (name.starts_with("is_")) return name != "is_alive" && name != "is_process_alive";
  return std::ranges::find(kOthers, name) != std::end(kOthers);
}

// Whether a binary comprehension's element is no bitstring of odd size, as far as its form tells.
bool is_whole_bytes(const Expr& element) {
  if (element.form != Form::kBinary) return element.form == Form::kString;
  int64_t bits = 0;
  for (const Expr* segment : element.operands) {
    if (segment->integer == core::kAnyBits) return false;
    bits += std::max<int64_t>(segment->integer, 0);
  }
  return bits % CHAR_BIT == 0;
}

}  // namespace

const Expr* Lowering::comprehension(const Term& form) {
  const Scope scope(*this);
  ExprList operands;
  for (const Term& qualifier : form[3].list()) add_qualifier(qualifier, operands);
  const Terms templates = beam::one_or_many(form[2]);
  if (templates.size() == 1) {
    operands.push_back(element(templates[0]));
  } else {
    ExprList elements;
    for (const Term& each : templates) elements.push_back(element(each));
    const Expr* each = temporary();
    operands.push_back(
        build_.binder(Form::kGenerator, each, {}, build_.node(Form::kList, site_, elements), site_));
    operands.push_back(each);
  }
  const Form last = operands.back()->form;
  if (form.is_tagged("bc") && last != Form::kBinary && last != Form::kString) {
    const Expr* bits = build_.segment(operands.back(), {.type = core::SegmentType::kBits}, site_);
    operands.back() = build_.node(Form::kBinary, site_, {bits});
  }
  const Expr* list = build_.node(Form::kFor, site_, operands);
  if (form.is_tagged("mc")) return build_.call("maps", "from_list", {list}, site_);
  if (!form.is_tagged("bc")) return list;
  return build_.call("erlang", is_whole_bytes(*operands.back()) ? "list_to_binary" : "list_to_bitstring",
                     {list}, site_);
}

const Expr* Lowering::element(const Term& form) {
  if (!form.is_tagged("map_field_assoc")) return expr(form);
  return build_.node(Form::kTuple, site_, {expr(form[2]), expr(form[3])});
}

void Lowering::add_qualifier(const Term& form, ExprList& operands) {
  const beam::SiteScope visit = enter(form);
  if (form.is_tagged("zip")) return add_generators(form[2].list(), operands);
  if (source_kind(form) != Source::kNone) return add_generators({&form, 1}, operands);
  operands.push_back(filter(form));
}

// A filter that could be a guard is one, and so is false where it would raise.
const Expr* Lowering::filter(const Term& form) {
  if (!is_guard_test(form)) return expr(form);
  const bool was_in_guard = std::exchange(in_guard_, true);
  const Expr* test = expr(form);
  in_guard_ = was_in_guard;
  const beam::Site site{site_.position, true};
  const Expr* once = build_.node(Form::kList, site, {build_.atom(beam::names().yes, site)});
  return build_.binder(Form::kGenerator, build_.node(Form::kWildcard, site), ExprList{test}, once, site);
}

bool Lowering::is_guard_test(const Term& form) {
  const beam::Nesting nesting(depth_, beam::kMaxCodeDepth);
  const auto all = [&](Terms forms) {
    return std::ranges::all_of(forms, [&](const Term& part) { return is_guard_test(part); });
  };
  const std::string_view tag = form[0].atom();
  if (tag == "op")
    return !form[2].is_atom("++") && !form[2].is_atom("--") && !form[2].is_atom("!") &&
           all(form.parts().subspan(3));
  if (tag == "tuple") return all(form[2].list());
  if (tag == "record_field") return is_guard_test(form[2]);
  if (tag != "call")
    return tag == "var" || tag == "atom" || tag == "integer" || tag == "char" || tag == "nil" ||
           tag == "string";
  if (!form[2].is_tagged("atom")) return false;
  const Symbol name = form[2][2].symbol();
  return is_guard_function(name.text()) &&
         home_of({name, static_cast<uint32_t>(form[3].size())}) == beam::names().erlang &&
         all(form[3].list());
}

// Types do not tell which elements meet, so zipped generators run one inside the other.
void Lowering::add_generators(Terms generators, ExprList& operands) {
  ExprList sources;
  for (const Term& generator : generators) sources.push_back(source_of(generator));
  first_visible_ = bound_.size();
  for (size_t index = 0; index < generators.size(); ++index) {
    const Form form =
        source_kind(generators[index]) == Source::kBits ? Form::kBitGenerator : Form::kGenerator;
    operands.push_back(build_.binder(form, generator_pattern(generators[index]), {}, sources[index], site_));
  }
}

const Expr* Lowering::source_of(const Term& generator) {
  const Expr* source = expr(generator[3]);
  return source_kind(generator) == Source::kMap ? build_.call("maps", "to_list", {source}, site_) : source;
}

const Expr* Lowering::generator_pattern(const Term& generator) {
  if (source_kind(generator) != Source::kMap) return pattern(generator[2]);
  return build_.node(Form::kTuple, site_, {pattern(generator[2][2]), pattern(generator[2][3])});
}

}  // namespace vennet::erlang
