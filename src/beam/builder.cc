#include "beam/builder.h"

#include <algorithm>

#include "beam/limits.h"
#include "beam/malformed.h"

namespace vennet::beam {
namespace {

using core::Expr;
using core::Exprs;
using core::Form;
using core::SegmentType;

constexpr int64_t kByteBits = 8;
constexpr int64_t kFloatBits = 64;
// No real segment is larger, and sums of such sizes do not overflow.
constexpr int64_t kLargestKnownSize = int64_t{1} << 32;
constexpr int64_t kLargestUnit = 256;

ExprList prepend(const Expr* first, Exprs rest) {
  ExprList all(rest.size() + 1, first);
  std::ranges::copy(rest, all.begin() + 1);
  return all;
}

bool is_pure_call(const Expr& expr) {
  return std::ranges::any_of(
      std::initializer_list<std::string_view>{"element", "map_get", "hd", "tl", "length", "tuple_size",
                                              "map_size", "byte_size", "bit_size", "binary_part"},
      [&](std::string_view name) { return is_erlang_call(expr, name); });
}

// Whether both surely have the same value.
bool is_same_subject(const Expr& left, const Expr& right) {
  const bool is_pure = left.form == Form::kVariable || left.form == Form::kField ||
                       left.form == Form::kAtom || left.form == Form::kInteger || is_pure_call(left);
  return is_pure && left.form == right.form && left.name == right.name && left.module == right.module &&
         left.integer == right.integer &&
         std::ranges::equal(left.operands, right.operands,
                            [](const Expr* one, const Expr* other) { return is_same_subject(*one, *other); });
}

// Whether it gives a boolean, without raising or any other effect.
bool is_safe_test(const Expr* test) {
  if (test->form == Form::kAnd || test->form == Form::kOr || is_erlang_call(*test, "not")) {
    return std::ranges::all_of(test->operands, is_safe_test);
  }
  const auto is_plain = [](const Expr* operand) { return operand->form <= Form::kVariable; };
  if (!std::ranges::all_of(test->operands, is_plain)) return false;
  if (test->form != Form::kCall || test->module != names().erlang) return test->form == Form::kOneOf;
  constexpr std::string_view kComparisons[] = {"==", "/=", "=:=", "=/=", "<", ">", "=<", ">="};
  const std::string_view name = test->name.text();
  return std::ranges::find(kComparisons, name) != std::end(kComparisons) ||
         (test->operands.size() == 1 && name.starts_with("is_") && name != "is_process_alive");
}

bool is_strict_comparison(const Expr& expr) {
  return expr.form == Form::kOneOf || (is_erlang_call(expr, "=:=") && expr.operands.size() == 2);
}

int64_t bits_of(const Expr& value, const SegmentSpec& spec, SegmentType type) {
  if (type == SegmentType::kCodePoint) return core::kWholeBytes;
  const int64_t own_unit = type == SegmentType::kBinary ? kByteBits : 1;
  const int64_t unit = spec.unit > 0 && spec.unit <= kLargestUnit ? spec.unit : own_unit;
  if (spec.size == nullptr) {
    if (type == SegmentType::kInteger) return kByteBits;
    if (type == SegmentType::kFloat) return kFloatBits;
    if (value.form == Form::kString) return value.integer * kByteBits;
  } else if (spec.size->form == Form::kInteger && spec.size->integer >= 0 &&
             spec.size->integer <= kLargestKnownSize) {
    return spec.size->integer * unit;
  }
  return unit % kByteBits == 0 || type == SegmentType::kFloat ? core::kWholeBytes : core::kAnyBits;
}

bool is_native_stub(const Expr& body) {
  if (body.form == Form::kBlock) return is_native_stub(*body.operands.back());
  return is_erlang_call(body, "nif_error");
}

}  // namespace

const Names& names() {
  static const Names names;
  return names;
}

void SegmentSpec::add(std::string_view specifier) {
  if (specifier == "binary" || specifier == "bytes") type = SegmentType::kBinary;
  if (specifier == "integer") type = SegmentType::kInteger;
  if (specifier == "float") type = SegmentType::kFloat;
  if (specifier == "bitstring" || specifier == "bits") type = SegmentType::kBits;
  if (specifier.starts_with("utf")) type = SegmentType::kCodePoint;
}

Expr* Builder::atom(Symbol name, Site site) {
  Expr* expr = node(Form::kAtom, site);
  expr->name = name;
  return expr;
}

Expr* Builder::integer(int64_t value, Site site) {
  Expr* expr = node(Form::kInteger, site);
  expr->integer = value;
  return expr;
}

Expr* Builder::string(std::string_view text, Site site) {
  Expr* expr = node(Form::kString, site);
  if (text.size() <= core::kLongestKeptString) expr->name = Symbol(text);
  expr->integer = static_cast<int64_t>(text.size());
  return expr;
}

Expr* Builder::variable(Symbol name, int64_t slot, Site site) {
  Expr* expr = node(Form::kVariable, site);
  expr->name = name;
  expr->integer = slot;
  return expr;
}

Expr* Builder::unsupported(std::string_view what, Site site) {
  Expr* expr = node(Form::kUnsupported, site);
  expr->name = Symbol(what);
  return expr;
}

const Expr* Builder::cons(ExprList heads, const Expr* tail, Site site) {
  if (heads.empty()) return tail;
  if (tail->form == Form::kList || tail->form == Form::kCons) {
    heads.insert(heads.end(), tail->operands.begin(), tail->operands.end());
    return node(tail->form, site, heads);
  }
  heads.push_back(tail);
  return node(Form::kCons, site, heads);
}

const Expr* Builder::map(ExprList& keys_and_values, Site site) {
  for (auto key = keys_and_values.begin(); key != keys_and_values.end(); key += 2) {
    // A variable stays where it is, since other values of a pattern may be pinned to it or it to them.
    if (is_atom(**key, names().struct_key) && key[1]->form == Form::kAtom) {
      std::rotate(keys_and_values.begin(), key, key + 2);
    }
  }
  return node(Form::kMap, site, keys_and_values);
}

const Expr* Builder::segment(const Expr* value, const SegmentSpec& spec, Site site) {
  SegmentType type = spec.type.value_or(SegmentType::kInteger);
  SegmentSpec effective = spec;
  // A string stands for its characters, each encoded as the specifiers say.
  if (value->form == Form::kString && type != SegmentType::kBinary && type != SegmentType::kBits) {
    type = SegmentType::kBinary;
    effective = {};
  }
  const bool computed = effective.size != nullptr && effective.size->form != Form::kInteger;
  Expr* expr =
      computed ? node(Form::kSegment, site, {value, effective.size}) : node(Form::kSegment, site, {value});
  expr->segment = type;
  expr->integer = bits_of(*value, effective, type);
  return expr;
}

const Expr* Builder::block(Exprs steps, Site site) {
  if (steps.empty()) return atom(names().nil, site);
  return steps.size() == 1 ? steps.front() : node(Form::kBlock, site, steps);
}

const Expr* Builder::binder(Form form, const Expr* pattern, Exprs guards, const Expr* source, Site site) {
  Expr* expr = node(form, site, {source});
  const Slice<core::Clause> clauses = make_clauses(1);
  clauses[0] = {site.position, site.generated, copy(Operands{pattern}), copy(guards)};
  expr->clauses = clauses;
  return expr;
}

const Expr* Builder::fold_erlang_call(Symbol name, Exprs arguments, Site site) {
  if (arguments.size() == 1 && (name == names().minus || name == names().plus)) {
    const Expr& number = *arguments[0];
    if (number.form == Form::kBigInteger || number.form == Form::kFloat) return &number;
    if (number.form != Form::kInteger) return nullptr;
    return integer(name == names().minus ? -number.integer : number.integer, site);
  }
  // `and` and `or` always run their right side. Where that cannot show, they are the lazy ones.
  if (arguments.size() == 2 && (name.text() == "and" || name.text() == "or") && is_safe_test(arguments[1])) {
    return name.text() == "or" ? any_of(arguments, site) : node(Form::kAnd, site, arguments);
  }
  if (name != names().apply || arguments.empty() || arguments.back()->form != Form::kList) return nullptr;
  const Exprs passed = arguments.back()->operands;
  if (arguments.size() == 3 && arguments[1]->form == Form::kAtom) {
    // It stays dynamic for a literal module too: `apply` is how code says that the function may be absent.
    return dynamic_call(arguments[0], arguments[1]->name, passed, site);
  }
  if (arguments.size() != 2) return nullptr;
  return node(Form::kApply, site, prepend(arguments[0], passed));
}

const Expr* Builder::call(Symbol module, Symbol name, Exprs arguments, Site site, bool local) {
  if (module == names().erlang) {
    if (const Expr* folded = fold_erlang_call(name, arguments, site)) return folded;
  } else if (name == names().member && module.text() == "lists" && arguments.size() == 2 &&
             arguments[1]->form == Form::kList && !arguments[1]->operands.empty()) {
    return node(Form::kOneOf, site, prepend(arguments[0], arguments[1]->operands));
  }
  Expr* expr = node(Form::kCall, site, arguments);
  expr->module = module;
  expr->name = name;
  expr->local = local;
  calls_.push_back(expr);
  return expr;
}

const Expr* Builder::call(std::string_view module, std::string_view name, Operands arguments, Site site) {
  return call(Symbol(module), Symbol(name), Exprs(arguments.begin(), arguments.size()), site);
}

const Expr* Builder::function_ref(Symbol module, Symbol name, int64_t arity, Site site, bool local) {
  if (arity < 0 || arity > kMaxArity) damaged("a function's arity makes no sense");
  Expr* expr = node(Form::kFunctionRef, site);
  expr->module = module;
  expr->name = name;
  expr->integer = arity;
  expr->local = local;
  calls_.push_back(expr);
  return expr;
}

const Expr* Builder::dynamic_call(const Expr* module, Symbol name, Exprs arguments, Site site) {
  Expr* expr = node(Form::kDynamicCall, site, prepend(module, arguments));
  expr->name = name;
  return expr;
}

const Expr* Builder::any_of(Exprs alternatives, Site site) {
  ExprList groups;
  for (size_t first = 0, end = 1; first < alternatives.size(); first = end++) {
    const Expr& leader = *alternatives[first];
    const auto joins = [&](const Expr& other) {
      return is_strict_comparison(leader) && is_strict_comparison(other) &&
             is_same_subject(*leader.operands[0], *other.operands[0]);
    };
    while (end < alternatives.size() && joins(*alternatives[end])) ++end;
    if (end == first + 1) {
      groups.push_back(&leader);
      continue;
    }
    ExprList operands{leader.operands[0]};
    for (const Expr* member : alternatives.subspan(first, end - first)) {
      operands.insert(operands.end(), member->operands.begin() + 1, member->operands.end());
    }
    groups.push_back(node(Form::kOneOf, site, operands));
  }
  // Pairing neighbours keeps a chain of any length shallow.
  while (groups.size() > 1) {
    ExprList pairs;
    for (size_t index = 0; index < groups.size(); index += 2) {
      const bool alone = index + 1 == groups.size();
      pairs.push_back(alone ? groups[index] : node(Form::kOr, site, {groups[index], groups[index + 1]}));
    }
    groups = std::move(pairs);
  }
  return groups.front();
}

int64_t Builder::new_slot() {
  slot_count_ = std::max(slot_count_, next_slot_ + 1);
  return next_slot_++;
}

const core::Body* Builder::finish(std::span<const core::Clause> clauses) {
  if (std::ranges::any_of(clauses, [](const core::Clause& clause) { return is_native_stub(*clause.body); })) {
    return nullptr;
  }
  return arena_.make<core::Body>(clauses, slot_count_, size_, arena_.copy(calls_));
}

}  // namespace vennet::beam
