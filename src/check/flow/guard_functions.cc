#include "check/flow/guard_functions.h"

#include <algorithm>

#include "check/flow/patterns.h"
#include "check/flow/tests.h"

namespace vennet::check {
namespace {

using core::Expr;
using core::Form;

// Sizes up to this are told apart; larger ones count as "many".
constexpr int64_t kLargestExactSize = 32;

class GuardReader {
 public:
  GuardReader(Frame& frame, const Expr& call, Type outcome, ReadOperand read)
      : frame_(frame), engine_(frame.engine), call_(call), outcome_(outcome), read_(read) {}

  using Rule = Conditions (GuardReader::*)();

  Conditions type_test() { return membership(operand(0), *tested_type(call_.name)); }
  Conditions negation() {
    return by_truth([&](bool truth) { return read_(operand(0), truth ? known().no : known().yes); });
  }
  Conditions equal() { return equality(true, false); }
  Conditions unequal() { return equality(false, false); }
  Conditions identical() { return equality(true, true); }
  Conditions distinct() { return equality(false, true); }
  Conditions less() {
    return by_truth([&](bool truth) { return truth ? order(0, 1, 1) : order(1, 0, 0); });
  }
  Conditions greater() {
    return by_truth([&](bool truth) { return truth ? order(1, 0, 1) : order(0, 1, 0); });
  }
  Conditions at_most() {
    return by_truth([&](bool truth) { return truth ? order(0, 1, 0) : order(1, 0, 1); });
  }
  Conditions at_least() {
    return by_truth([&](bool truth) { return truth ? order(1, 0, 0) : order(0, 1, 1); });
  }

  Conditions one_of() {
    Types candidates;
    Types exact;
    for (const Expr* candidate : call_.operands.subspan(1)) {
      const Accepted accepted = value_type(*candidate);
      candidates.push_back(accepted.type);
      if (accepted.is_exact) exact.push_back(accepted.type);
    }
    const Type possibly = engine_.unite(candidates);
    const Type surely = exact.size() == candidates.size() ? possibly : engine_.unite(exact);
    if (possibly == surely) return membership(operand(0), surely);
    return by_truth(
        [&](bool truth) { return unsure(operand(0), truth ? possibly : engine_.negate(surely)); });
  }

  Conditions is_function_of_arity() {
    const std::optional<int64_t> arity = literal_size(operand(1));
    return arity ? membership(operand(0), engine_.functions_of_arity(*arity))
                 : when_true(0, types::of_kinds(types::kFunction));
  }

  Conditions element() {
    const std::optional<int64_t> index = literal_size(operand(0));
    if (!index || *index == 0) return inexact(read_(operand(1), known().tuple));
    return read_(operand(1), tuple_with(engine_, *index - 1, outcome_));
  }

  Conditions head() { return read_(operand(0), engine_.cons(outcome_, known().term)); }
  Conditions tail() { return read_(operand(0), engine_.cons(known().term, outcome_)); }

  Conditions map_get() {
    const Type key = value_type(operand(0)).type;
    return is_field_key(key) ? read_(operand(1), map_with(engine_, key, outcome_))
                             : inexact(read_(operand(1), known().map));
  }

  Conditions is_map_key() { return has_key(1, 0); }
  Conditions map_has_key() { return has_key(0, 1); }

  // Map.get/2 and Access.get/2 answer nil for a missing key; the latter also takes lists and nil.
  Conditions lookup() {
    const Type key = value_type(operand(1)).type;
    const bool may_be_nil = engine_.overlaps(outcome_, known().nil);
    Type containers = is_field_key(key) ? map_with(engine_, key, outcome_) : known().map;
    if (may_be_nil)
      containers = engine_.unite(containers, is_field_key(key) ? map_without(engine_, key) : known().map);
    if (call_.module.text() == "Elixir.Access") {
      const Type others = types::of_kinds(may_be_nil ? kListKinds | types::kAtom : types::kCons);
      containers = engine_.unite(containers, engine_.unite(others, known().any_struct));
    }
    return inexact(read_(operand(0), containers));
  }

  Conditions is_empty() {
    const Type others = engine_.negate(types::of_kinds(kListKinds));
    return by_truth([&](bool truth) {
      return inexact(read_(operand(0), engine_.unite(others, truth ? known().empty_list : known().cons)));
    });
  }

  Conditions tuple_size() {
    return sized(
        [&](int64_t size, bool or_more) { return engine_.tuple(Types(size, known().term), or_more); });
  }

  Conditions length() {
    return sized([&](int64_t size, bool or_more) {
      Type list = or_more ? known().proper_list : known().empty_list;
      for (; size > 0; --size) list = engine_.cons(known().term, list);
      return list;
    });
  }

  // As length/1 for lists. Of other collections it tells nothing.
  Conditions count() {
    return either(engine_, length(), inexact(read_(operand(0), engine_.negate(types::of_kinds(kListKinds)))));
  }

  Conditions map_size() { return empty_or_not(known().empty_map, known().map); }
  Conditions byte_size() { return empty_or_not(known().empty_string, known().bitstring); }

 private:
  const Expr& operand(size_t index) const { return *call_.operands[index]; }

  static std::optional<int64_t> literal_size(const Expr& expr) {
    constexpr int64_t kLargestIndex = 255;
    const bool is_small = expr.form == Form::kInteger && expr.integer >= 0 && expr.integer <= kLargestIndex;
    return is_small ? std::optional(expr.integer) : std::nullopt;
  }

  Accepted value_type(const Expr& expr) {
    return literal_type(frame_, expr).value_or(Accepted{known().term, false});
  }

  Conditions by_truth(absl::FunctionRef<Conditions(bool)> ways) {
    Conditions all;
    if (engine_.overlaps(outcome_, known().yes)) all = ways(true);
    if (engine_.overlaps(outcome_, known().no)) all = either(engine_, std::move(all), ways(false));
    return all;
  }

  Conditions membership(const Expr& subject, Type type) {
    return by_truth([&](bool truth) { return read_(subject, truth ? type : engine_.negate(type)); });
  }

  Conditions when_true(size_t index, Type type) {
    return by_truth([&](bool truth) { return truth ? inexact(read_(operand(index), type)) : perhaps(); });
  }

  Conditions unsure(const Expr& subject, Type type) {
    return both(engine_, doubt(subject), type == known().term ? always() : read_(subject, type));
  }

  Conditions has_key(size_t map, size_t key_index) {
    const Type key = value_type(operand(key_index)).type;
    return by_truth([&](bool truth) {
      if (!is_field_key(key)) return unsure(operand(map), known().map);
      return read_(operand(map), truth ? map_with(engine_, key, known().term) : map_without(engine_, key));
    });
  }

  Conditions equality(bool true_if_equal, bool is_strict) {
    const Accepted left = value_type(operand(0));
    const Accepted right = value_type(operand(1));
    const bool tests_left = right.is_exact || !left.is_exact;
    const Expr& subject = operand(tests_left ? 0 : 1);
    const Accepted other = tests_left ? right : left;
    // 1 == 1.0, also inside structures.
    const bool may_convert =
        !is_strict && has_some(other.type, kNumberKinds | types::kTuple | types::kMap | types::kCons) &&
        other.type != known().empty_map;
    return by_truth([&](bool truth) {
      const bool are_equal = truth == true_if_equal;
      if (other.is_exact && !may_convert)
        return read_(subject, are_equal ? other.type : engine_.negate(other.type));
      if (other.is_exact && has_only(other.type, types::kInteger)) {
        const Type sure =
            are_equal ? other.type : engine_.negate(engine_.unite(other.type, known().floating));
        return either(engine_, read_(subject, sure), inexact(read_(subject, known().floating)));
      }
      const Conditions doubted = both(engine_, doubt(operand(0)), doubt(operand(1)));
      if (!are_equal)
        return other.is_exact ? both(engine_, doubted, read_(subject, engine_.negate(other.type))) : doubted;
      const Kinds kinds =
          types::kinds_of(other.type) | (has_some(other.type, kNumberKinds) ? kNumberKinds : 0);
      return both(engine_, doubted, unsure(subject, may_convert ? types::of_kinds(kinds) : other.type));
    });
  }

  // operand(low) + gap <= operand(high), in the order of terms, where numbers come first.
  Conditions order(size_t low, size_t high, int64_t gap) {
    const auto bound = [&](size_t index) {
      const Expr& expr = operand(index);
      return expr.form == Form::kInteger && expr.integer > INT64_MIN && expr.integer < INT64_MAX;
    };
    if (bound(high))
      return with_floats(operand(low), types::integers(std::nullopt, operand(high).integer - gap));
    if (bound(low)) {
      const Type integers = types::integers(operand(low).integer + gap, std::nullopt);
      return with_floats(operand(high), engine_.unite(integers, engine_.negate(known().number)));
    }
    return both(engine_, inexact(read_(operand(low), known().term)),
                inexact(read_(operand(high), known().term)));
  }

  Conditions with_floats(const Expr& subject, Type sure) {
    return either(engine_, read_(subject, sure), inexact(read_(subject, known().floating)));
  }

  Conditions sized(absl::FunctionRef<Type(int64_t size, bool or_more)> of_size) {
    const Type sizes = engine_.intersect(outcome_, types::integers(0, std::nullopt));
    if (engine_.is_empty(sizes)) return {};
    Type sure;
    for (int64_t size = 0; size <= kLargestExactSize; ++size) {
      const Type from_here = types::integers(size, std::nullopt);
      if (!engine_.overlaps(from_here, sizes)) return read_(operand(0), sure);
      if (engine_.is_subtype(from_here, sizes))
        return read_(operand(0), engine_.unite(sure, of_size(size, true)));
      if (engine_.overlaps(integer_type(size), sizes)) sure = engine_.unite(sure, of_size(size, false));
    }
    return either(engine_, read_(operand(0), sure), inexact(read_(operand(0), of_size(1, true))));
  }

  Conditions empty_or_not(Type empty, Type all) {
    const Type positive = types::integers(1, std::nullopt);
    const bool may_be_empty = engine_.overlaps(outcome_, integer_type(0));
    const Type filled = engine_.subtract(all, empty);
    if (engine_.is_subtype(positive, outcome_)) return read_(operand(0), may_be_empty ? all : filled);
    Conditions ways = may_be_empty ? read_(operand(0), empty) : Conditions();
    if (!engine_.overlaps(positive, outcome_)) return ways;
    return either(engine_, std::move(ways), inexact(read_(operand(0), all == known().map ? all : filled)));
  }

  Frame& frame_;
  Engine& engine_;
  const Expr& call_;
  Type outcome_;
  ReadOperand read_;
};

GuardReader::Rule find_rule(const Expr& call) {
  using Key = std::tuple<Symbol, Symbol, size_t>;
  static const auto rules = [] {
    absl::flat_hash_map<Key, GuardReader::Rule> table;
    const auto add = [&](std::string_view module, std::string_view name, size_t arity,
                         GuardReader::Rule rule) { table[Key(module, name, arity)] = rule; };
    add("erlang", "not", 1, &GuardReader::negation);
    add("erlang", "==", 2, &GuardReader::equal);
    add("erlang", "/=", 2, &GuardReader::unequal);
    add("erlang", "=:=", 2, &GuardReader::identical);
    add("erlang", "=/=", 2, &GuardReader::distinct);
    add("erlang", "<", 2, &GuardReader::less);
    add("erlang", ">", 2, &GuardReader::greater);
    add("erlang", "=<", 2, &GuardReader::at_most);
    add("erlang", ">=", 2, &GuardReader::at_least);
    add("erlang", "is_function", 2, &GuardReader::is_function_of_arity);

    add("erlang", "element", 2, &GuardReader::element);
    add("erlang", "hd", 1, &GuardReader::head);
    add("erlang", "tl", 1, &GuardReader::tail);
    add("erlang", "map_get", 2, &GuardReader::map_get);
    add("erlang", "is_map_key", 2, &GuardReader::is_map_key);
    add("erlang", "tuple_size", 1, &GuardReader::tuple_size);
    add("erlang", "length", 1, &GuardReader::length);
    add("erlang", "map_size", 1, &GuardReader::map_size);
    add("erlang", "byte_size", 1, &GuardReader::byte_size);
    add("maps", "is_key", 2, &GuardReader::is_map_key);
    add("Elixir.Map", "has_key?", 2, &GuardReader::map_has_key);
    add("Elixir.Map", "get", 2, &GuardReader::lookup);
    add("Elixir.Access", "get", 2, &GuardReader::lookup);
    add("Elixir.Enum", "count", 1, &GuardReader::count);
    add("Elixir.Enum", "empty?", 1, &GuardReader::is_empty);
    return table;
  }();
  if (call.form == Form::kOneOf) return &GuardReader::one_of;
  if (call.module == known().erlang && call.operands.size() == 1 && tested_type(call.name))
    return &GuardReader::type_test;
  const auto found = rules.find(Key(call.module, call.name, call.operands.size()));
  return found == rules.end() ? nullptr : found->second;
}

}  // namespace

std::optional<Conditions> given_guard_function(Frame& frame, const Expr& call, Type outcome,
                                               ReadOperand read) {
  const GuardReader::Rule rule = find_rule(call);
  if (rule == nullptr) return std::nullopt;
  return (GuardReader(frame, call, outcome, read).*rule)();
}

std::optional<Type> tested_type(Symbol name) {
  static const absl::flat_hash_map<Symbol, Type> tests = {
      {Symbol("is_atom"), known().atom},
      {Symbol("is_binary"), known().binary},
      {Symbol("is_bitstring"), known().bitstring},
      {Symbol("is_boolean"), known().boolean},
      {Symbol("is_float"), known().floating},
      {Symbol("is_function"), types::of_kinds(types::kFunction)},
      {Symbol("is_integer"), known().integer},
      {Symbol("is_list"), types::of_kinds(kListKinds)},
      {Symbol("is_map"), known().map},
      {Symbol("is_number"), known().number},
      {Symbol("is_pid"), types::of_kinds(types::kPid)},
      {Symbol("is_port"), types::of_kinds(types::kPort)},
      {Symbol("is_reference"), types::of_kinds(types::kReference)},
      {Symbol("is_tuple"), known().tuple},
  };
  const auto found = tests.find(name);
  return found == tests.end() ? std::nullopt : std::optional(found->second);
}

Conditions doubt(const Expr& expr) {
  const Expr* variable = root_variable(expr);
  if (variable == nullptr) return perhaps();
  return {Condition{{{static_cast<uint32_t>(variable->integer), known().term, true}}, false}};
}

}  // namespace vennet::check
