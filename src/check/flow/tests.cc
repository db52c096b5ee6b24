#include "check/flow/tests.h"

#include <algorithm>

#include "check/flow/guard_functions.h"
#include "check/flow/patterns.h"

namespace vennet::check {
namespace {

using core::Expr;
using core::Form;

// Each `and` and `or` reads its left side twice, so nesting them needs a limit. Past it a test tells nothing.
constexpr int kMostNodesInTest = 600;

bool is_worth_following(const Expr& definition) {
  return definition.form != Form::kCase || definition.clauses.size() <= 2;
}

class TestReader {
 public:
  explicit TestReader(Frame& frame) : frame_(frame), engine_(frame.engine) {}

  Conditions given(const Expr& expr, Type outcome) {
    if (outcome.is_none()) return {};
    if (--nodes_left_ < 0) return perhaps();
    engine_.charge(1);
    switch (expr.form) {
      case Form::kVariable:
        return given_variable(expr, outcome);
      case Form::kField:
        return given(*expr.operands[0], map_with(engine_, types::atom(expr.name), outcome));
      case Form::kMatch:
        return given_match(expr, outcome);
      case Form::kBlock:
        return expr.operands.empty() ? perhaps() : inexact(given(*expr.operands.back(), outcome));
      case Form::kTuple:
        return given_tuple(expr, outcome);
      case Form::kIf:
        return either(engine_, then(given(*expr.operands[0], known().truthy), *expr.operands[1], outcome),
                      then(given(*expr.operands[0], known().falsy), *expr.operands[2], outcome));
      case Form::kAndThen:
        return given_connective(expr, known().falsy, known().truthy, outcome);
      case Form::kOrElse:
        return given_connective(expr, known().truthy, known().falsy, outcome);
      case Form::kAnd:
        return given_connective(expr, known().no, known().yes, outcome);
      case Form::kOr:
        return given_connective(expr, known().yes, known().no, outcome);
      case Form::kCase:
        return given_case(expr, outcome);
      case Form::kOneOf:
      case Form::kCall:
        return given_call(expr, outcome);
      default:
        return given_literal(expr, outcome);
    }
  }

 private:
  Conditions then(const Conditions& first, const Expr& expr, Type outcome) {
    return first.empty() ? first : both(engine_, first, given(expr, outcome));
  }

  Conditions given_literal(const Expr& expr, Type outcome) {
    const std::optional<Accepted> literal = literal_type(frame_, expr);
    if (!literal) return perhaps();
    if (!engine_.overlaps(literal->type, outcome)) return {};
    return engine_.is_subtype(literal->type, outcome) ? always() : perhaps();
  }

  Conditions given_variable(const Expr& variable, Type outcome) {
    const auto slot = static_cast<uint32_t>(variable.integer);
    Conditions own = {Condition{.requirements = {{slot, outcome}}}};
    const Expr* definition = frame_.environment[slot].definition;
    if (definition == nullptr || !is_worth_following(*definition)) return own;
    Conditions followed = both(engine_, own, given(*definition, outcome));
    for (Condition& way : followed) way.is_exact = followed.size() == 1 || way.is_exact;
    return followed;
  }

  Conditions given_match(const Expr& match, Type outcome) {
    const Expr& pattern = *match.operands[0];
    if (pattern.form == Form::kVariable) return given_variable(pattern, outcome);
    return inexact(given(*match.operands[1], outcome));
  }

  Conditions given_tuple(const Expr& tuple, Type outcome) {
    const size_t size = tuple.operands.size();
    Conditions ways;
    for (const types::TupleShape& shape :
         engine_.tuples(engine_.intersect(outcome, engine_.tuple(Types(size, known().term))))) {
      Conditions way = always();
      for (size_t index = 0; index < size; ++index) {
        if (shape.elements[index] != known().term)
          way = then(way, *tuple.operands[index], shape.elements[index]);
      }
      ways = either(engine_, std::move(ways), way);
    }
    return ways;
  }

  // The left side is the result if it is in `stops`; if it is in `continues`, the right side is.
  Conditions given_connective(const Expr& expr, Type stops, Type continues, Type outcome) {
    Conditions right = given(*expr.operands[1], outcome);
    if (!right.empty()) right = both(engine_, given(*expr.operands[0], continues), right);
    return either(engine_, given(*expr.operands[0], engine_.intersect(stops, outcome)), right);
  }

  Conditions given_case(const Expr& expr, Type outcome) {
    constexpr size_t kMostClausesInTest = 8;
    if (expr.operands.empty() || expr.clauses.size() > kMostClausesInTest) return perhaps();
    Conditions ways;
    Type taken;
    bool is_exact = true;
    for (const core::Clause& clause : expr.clauses) {
      const Head head = read_head(frame_, clause);
      is_exact &= head.surely == head.possibly;
      const Conditions body = given(*clause.body, outcome);
      if (!body.empty()) {
        Conditions way =
            both(engine_, given(*expr.operands[0], engine_.subtract(head.possibly[0], taken)), body);
        if (!is_exact) way = both(engine_, way, doubt(*expr.operands[0]));
        ways = either(engine_, std::move(ways), way);
      }
      if (!head.surely.empty()) taken = engine_.unite(taken, head.surely[0]);
    }
    return ways;
  }

  Conditions given_call(const Expr& call, Type outcome) {
    const auto read = [this](const Expr& operand, Type type) { return given(operand, type); };
    std::optional<Conditions> ways = given_guard_function(frame_, call, outcome, read);
    if (ways && (call.form == Form::kOneOf || call.module == known().erlang)) return *ways;
    if (!ways) ways = given_callee(call, outcome);
    const std::optional<size_t> slot = frame_.environment.slot_for_call(call);
    // The call may answer differently another time, so its slot never rules a branch out.
    if (!slot || !engine_.overlaps(frame_.environment[*slot].value.type, outcome)) return *ways;
    for (Condition& way : *ways) way.requirements.push_back({static_cast<uint32_t>(*slot), outcome});
    return *ways;
  }

  bool has_known_argument(const Expr& call) const {
    return std::ranges::any_of(call.operands, [&](const Expr* operand) {
      const Expr* variable = root_variable(*operand);
      return variable != nullptr && !frame_.environment[variable->integer].value.definite.is_none();
    });
  }

  // The arguments lie in the domains of the arrows that can give the outcome.
  Conditions given_callee(const Expr& call, Type outcome) {
    const bool is_operator = call.module == known().erlang;
    const bool is_predicate = call.name.text().ends_with('?') || call.name.text() == "=~";
    if (!frame_.is_strict && !is_operator && !is_predicate && !has_known_argument(call)) return perhaps();
    Function* function = frame_.task.worker.function(call.module, core::function_named_by(call));
    Types giving(call.operands.size());
    Types not_giving(call.operands.size());
    const auto add_arrow = [&](TypeSpan domain, Type result) {
      const bool gives = engine_.overlaps(result, outcome);
      const bool gives_other = !engine_.is_subtype(result, outcome);
      for (size_t index = 0; index < domain.size(); ++index) {
        if (gives) giving[index] = engine_.unite(giving[index], domain[index]);
        if (gives_other) not_giving[index] = engine_.unite(not_giving[index], domain[index]);
      }
    };
    if (function == nullptr || !for_each_arrow(*function, add_arrow)) {
      std::ranges::fill(giving, known().term);
      not_giving = giving;
    }
    bool is_decided = false;
    for (size_t index = 0; index < giving.size(); ++index)
      is_decided |= !engine_.overlaps(giving[index], not_giving[index]);
    Conditions ways = perhaps();
    for (size_t index = 0; index < giving.size(); ++index) {
      if (giving[index].is_none()) return perhaps();
      if (root_variable(*call.operands[index]) == nullptr) continue;
      if (giving[index] != known().term) ways = then(ways, *call.operands[index], giving[index]);
      if (is_decided || is_operator) continue;
      Conditions doubted = doubt(*call.operands[index]);
      doubted[0].requirements[0].probes = is_predicate;
      ways = both(engine_, ways, doubted);
    }
    return ways;
  }

  bool for_each_arrow(Function& function, absl::FunctionRef<void(TypeSpan, Type)> visit) {
    const Contract* contract = frame_.knowledge.contract(function);
    const bool is_overloaded = contract != nullptr && contract->overloads.size() > 1;
    if (has_summary(frame_.knowledge, function) && function.summary && !is_overloaded) {
      if (function.summary->is_provisional) return false;
      for (const InferredArrow& arrow : function.summary->arrows) visit(arrow.domain, arrow.result.type);
      return true;
    }
    if (contract == nullptr) return false;
    for (const Overload& overload : contract->overloads) {
      Types domain;
      for (const Parameter& parameter : overload.parameters) {
        domain.push_back(contract->trust == Trust::kStatic && frame_.is_strict ? parameter.type
                                                                               : parameter.learnt);
      }
      visit(domain, overload.result.type);
    }
    return true;
  }

  Frame& frame_;
  Engine& engine_;
  int nodes_left_ = kMostNodesInTest;
};

}  // namespace

Conditions given(Frame& frame, const Expr& expr, Type outcome) {
  return TestReader(frame).given(expr, outcome);
}

Conditions given_guards(Frame& frame, const core::Clause& clause) {
  if (clause.guards.empty()) return always();
  Conditions ways;
  for (const Expr* guard : clause.guards)
    ways = either(frame.engine, std::move(ways), given(frame, *guard, known().yes));
  return ways;
}

void learn(Frame& frame, const Expr& expr, Type type, bool is_presumed) {
  if (type == known().term) return;
  if (expr.form == Form::kField) {
    if (root_variable(expr) != nullptr)
      learn(frame, *expr.operands[0], map_with(frame.engine, types::atom(expr.name), type), is_presumed);
    return;
  }
  if (expr.form != Form::kVariable) return;
  const Environment::Slot& slot = frame.environment[expr.integer];
  Value narrowed = narrow(frame.engine, slot.value, type);
  narrowed.is_presumed |= is_presumed;
  if (!narrowed.arrives() || narrowed.type == slot.value.type) return;
  const Expr* definition = slot.definition;
  frame.environment.update(expr.integer, narrowed);
  if (definition != nullptr) learn(frame, *definition, type, is_presumed);
}

const Expr* root_variable(const Expr& expr) {
  if (expr.form == Form::kVariable) return &expr;
  if (expr.form == Form::kField) return root_variable(*expr.operands[0]);
  const bool is_projection = expr.form == Form::kCall && expr.module == known().erlang &&
                             expr.operands.size() == 2 &&
                             (expr.name.text() == "element" || expr.name.text() == "map_get");
  return is_projection ? root_variable(*expr.operands[1]) : nullptr;
}

}  // namespace vennet::check
