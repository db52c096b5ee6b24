// Forms with clauses, and the scopes of their variables.

#include <algorithm>

#include "erlang/lowering.h"

namespace vennet::erlang {

using beam::ExprList;
using core::Clause;
using core::Expr;
using core::Form;

void Lowering::Branches::end_branch() {
  Bindings& shared = lowering_.shared_;
  for (const Binding& binding : std::span(lowering_.bound_).subspan(bound_)) {
    const std::span own = std::span(shared).subspan(shared_);
    if (std::ranges::find(own, binding.name, &Binding::name) == own.end()) shared.push_back(binding);
  }
  lowering_.bound_.resize(bound_);
}

Lowering::Branches::~Branches() {
  Bindings& shared = lowering_.shared_;
  lowering_.bound_.insert(lowering_.bound_.end(), shared.begin() + static_cast<ptrdiff_t>(shared_),
                          shared.end());
  shared.resize(shared_);
}

Clause Lowering::clause(const Term& form, bool shadows) {
  const beam::SiteScope visit = enter(form);
  return {site_.position, site_.generated, head(form[2].list(), shadows), guards(form[3]), body(form[4])};
}

core::ExprSlice Lowering::guards(const Term& alternatives) {
  const bool was_in_guard = std::exchange(in_guard_, true);
  ExprList lowered;
  for (const Term& tests : alternatives.list()) lowered.push_back(all_of(tests.list()));
  in_guard_ = was_in_guard;
  return build_.copy(lowered);
}

const Expr* Lowering::all_of(Terms tests) {
  if (tests.empty()) return atom("true");
  if (tests.size() == 1) {
    // On its own in a guard, float(X) is the old spelling of a test and no conversion.
    const Term& test = tests[0];
    if (!test.is_tagged("call") || !test[2].is_tagged("atom") || !test[2][2].is_atom("float"))
      return expr(test);
    return erlang_call(Symbol("is_float"), test[3].list());
  }
  const size_t half = tests.size() / 2;
  return build_.node(Form::kAnd, site_, {all_of(tests.first(half)), all_of(tests.subspan(half))});
}

Slice<const Clause> Lowering::clauses(const Term& forms, size_t arity, Branches& branches) {
  const Slice<Clause> lowered = build_.make_clauses(forms.list().size());
  for (size_t index = 0; index < lowered.size(); ++index) {
    lowered[index] = clause(forms[index], false);
    if (lowered[index].patterns.size() != arity) beam::damaged("a clause has the wrong arity");
    branches.end_branch();
  }
  return lowered;
}

const Expr* Lowering::case_of(const Term& form) {
  const bool is_if = form.is_tagged("if");
  Expr* node = is_if ? build_.node(Form::kCase, site_) : build_.node(Form::kCase, site_, {expr(form[2])});
  Branches branches(*this);
  node->clauses = clauses(form.parts().back(), node->operands.size(), branches);
  return node;
}

const Expr* Lowering::lambda(const Term& clause_forms, std::string_view own_name) {
  const Scope scope(*this);
  first_visible_ = bound_.size();
  Expr* node = own_name.empty() ? build_.node(Form::kLambda, site_)
                                : build_.node(Form::kLambda, site_, {bind(own_name)});
  const Slice<Clause> lowered = build_.make_clauses(clause_forms.list().size());
  if (lowered.empty()) beam::damaged("a function has no clause");
  for (size_t index = 0; index < lowered.size(); ++index) {
    const Scope clause_scope(*this);
    lowered[index] = clause(clause_forms[index], true);
    if (lowered[index].patterns.size() != lowered[0].patterns.size())
      beam::damaged("a clause has the wrong arity");
  }
  node->clauses = lowered;
  return node;
}

const Expr* Lowering::receive(const Term& form) {
  const bool has_timeout = form.size() == 5;
  const Expr* timeout = has_timeout ? expr(form[3]) : nullptr;
  Branches branches(*this);
  const Slice<const Clause> taken = clauses(form[2], 1, branches);
  Expr* node = has_timeout ? build_.node(Form::kReceive, site_, {timeout, body(form[4])})
                           : build_.node(Form::kReceive, site_);
  branches.end_branch();
  node->clauses = taken;
  return node;
}

// The `of` clauses see the variables of the body.
const Expr* Lowering::try_of(const Term& form) {
  ExprList operands;
  Slice<const Clause> successes;
  {
    const Scope scope(*this);
    operands.push_back(body(form[2]));
    Branches branches(*this);
    successes = clauses(form[3], 1, branches);
  }
  const Slice<Clause> caught = build_.make_clauses(form[4].list().size());
  for (size_t index = 0; index < caught.size(); ++index) caught[index] = handler(form[4][index]);
  Expr* handlers = build_.node(Form::kHandlers, site_);
  handlers->clauses = caught;
  operands.push_back(handlers);
  if (!form[5].list().empty()) {
    const Scope scope(*this);
    operands.push_back(body(form[5]));
  }
  Expr* node = build_.node(Form::kTry, site_, operands);
  node->clauses = successes;
  return node;
}

Clause Lowering::handler(const Term& form) {
  const Scope scope(*this);
  const beam::SiteScope visit = enter(form);
  const Terms patterns = form[2][0][2].list();
  if (patterns.size() != 3) beam::damaged("a handler has the wrong form");
  return {site_.position, site_.generated, head(patterns, false), guards(form[3]), body(form[4])};
}

// `try Body catch _:Caught -> Caught end`. Anything can be thrown, so that covers `{'EXIT', Reason}` too.
const Expr* Lowering::catch_of(const Term& form) {
  const Expr* guarded = expr(form[2]);
  const beam::Site site{site_.position, true};
  const Expr* caught = temporary();
  const Expr* anything = build_.node(Form::kWildcard, site);
  const Slice<Clause> handlers = build_.make_clauses(1);
  handlers[0] = {site.position, true, build_.copy(ExprList{anything, caught, anything}), {}, caught};
  Expr* node = build_.node(Form::kHandlers, site);
  node->clauses = handlers;
  return build_.node(Form::kTry, site_, {guarded, node});
}

const Expr* Lowering::maybe(const Term& form) {
  ExprList operands;
  {
    const Scope scope(*this);
    for (const Term& step : form[2].list()) {
      if (!step.is_tagged("maybe_match")) {
        operands.push_back(expr(step));
        continue;
      }
      const beam::SiteScope visit = enter(step);
      const Expr* source = expr(step[3]);
      const Expr* taken = head({&step[2], 1}, false)[0];
      // As the last step, its value is that of the whole.
      const Expr* whole = &step == &form[2].list().back() ? temporary() : nullptr;
      if (whole != nullptr) taken = build_.node(Form::kMatch, site_, {taken, whole});
      operands.push_back(build_.binder(Form::kBind, taken, {}, source, site_));
      if (whole != nullptr) operands.push_back(whole);
    }
  }
  if (operands.empty()) beam::damaged("a form lacks its body");
  Expr* node = build_.node(Form::kWith, site_, operands);
  if (form.size() == 4) {
    const Scope scope(*this);
    Branches branches(*this);
    node->clauses = clauses(form[3][2], 1, branches);
  }
  return node;
}

}  // namespace vennet::erlang
