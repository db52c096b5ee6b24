#include "calculus/checker.h"

#include <fmt/format.h>

#include <utility>

#include "calculus/type_text.h"

namespace vennet::calculus {
namespace {

using Form = Term::Form;
using Shape = TypeTree::Form;

// A judgement has to fit on a line or a slide.
constexpr size_t kLongestQuotation = 48;
constexpr size_t kShownVariables = 3;

// In the order of Term::Form.
constexpr std::string_view kRuleNames[] = {"T-Int",  "T-Bool", "T-Var",    "T-Arith", "T-Compare", "T-If",
                                           "T-Abs",  "T-App",  "T-Record", "T-Proj",  "T-Ascribe", "T-Let",
                                           "T-TAbs", "T-TApp", "T-Pack",   "T-Open",  "T-Assign",  "T-Seq"};
static_assert(std::size(kRuleNames) == static_cast<size_t>(Form::kSequence) + 1);

std::string quotation(std::string_view text) {
  if (text.size() <= kLongestQuotation) return std::string(text);
  size_t length = kLongestQuotation;
  while ((text[length] & 0xC0) == 0x80 && length > 0) --length;
  return fmt::format("{}…", text.substr(0, length));
}

}  // namespace

const TypeTree& Checker::check(const Term& term) {
  engine_.charge(1);
  if (++depth_ > kDeepestNesting) throw nested_too_deeply(term.text);
  Derivation* const outer = step_;
  if (outer != nullptr) {
    step_ = &outer->premises.emplace_back(
        Derivation{std::string(kRuleNames[static_cast<size_t>(term.form)]), judgement(term)});
  }
  const TypeTree& type = apply_rule(term);
  if (outer != nullptr) {
    step_->conclusion += " : " + text(type);
    step_->holds = true;
    engine_.charge(step_->conclusion.size());
  }
  step_ = outer;
  --depth_;
  return type;
}

const TypeTree& Checker::apply_rule(const Term& term) {
  switch (term.form) {
    case Form::kInteger:
      return kInt;
    case Form::kBoolean:
      return kBool;
    case Form::kVariable:
      return variable(term);
    case Form::kArithmetic:
      for (const Term* operand : term.operands) expect(*operand, kInt, "this operand");
      return kInt;
    case Form::kComparison:
      return comparison(term);
    case Form::kIf:
      return conditional(term);
    case Form::kFunction:
      return function(term);
    case Form::kApplication:
      return application(term);
    case Form::kRecord:
      return record(term);
    case Form::kProjection:
      return projection(term);
    case Form::kAscription:
      expect(*term.operands[0], *term.type, "this term");
      return *term.type;
    case Form::kLet:
      return check_with(term.name, check(*term.operands[0]), *term.operands[1]);
    case Form::kTypeFunction:
      return *make_quantified(arena_, Shape::kForall, term.binder, &check(*term.operands[0]));
    case Form::kTypeApplication:
      return type_application(term);
    case Form::kPack:
      return pack(term);
    case Form::kOpen:
      return open(term);
    case Form::kAssignment:
      bind(term.name, check(*term.operands[0]));
      return kUnit;
    case Form::kSequence:
      return sequence(term);
  }
  return kTop;
}

const TypeTree& Checker::variable(const Term& term) {
  const std::vector<const TypeTree*>& types = variables_[term.name];
  if (types.empty()) reject(term, fmt::format("{} is not defined", term.name.text()));
  return *types.back();
}

const TypeTree& Checker::comparison(const Term& term) {
  const TypeTree& first = check(*term.operands[0]);
  for (const Term* operand : term.operands.subspan(1)) expect(*operand, first, "this side of the comparison");
  return kBool;
}

const TypeTree& Checker::conditional(const Term& term) {
  expect(*term.operands[0], kBool, "the condition");
  const TypeTree& first = check(*term.operands[1]);
  const TypeTree& second = check(*term.operands[2]);
  const TypeTree* both = language_ == Language::kPython ? &first : relations_.join(first, second);
  if (both == nullptr) {
    reject(*term.operands[2], fmt::format("the arms have types {} and {}, which have nothing in common",
                                          text(first), text(second)));
  }
  if (both != &first) require(first, *both, *term.operands[1], "this arm");
  require(second, *both, *term.operands[2], "this arm");
  return *both;
}

const TypeTree& Checker::function(const Term& term) {
  const Term& body = *term.operands[0];
  if (term.type == nullptr) {
    const TypeTree* parameter = relations_.make_unknown();
    return *make_arrow(arena_, parameter, &check_with(term.name, *parameter, body));
  }
  if (term.type->form != Shape::kArrow) {
    reject(term, fmt::format("a function is annotated with its whole type, but {} is not a function type",
                             text(*term.type)));
  }
  require(check_with(term.name, *term.type->parts[0], body), *term.type->parts[1], body, "the body");
  return *term.type;
}

const TypeTree& Checker::application(const Term& term) {
  const TypeTree& callee = resolve(check(*term.operands[0]));
  if (callee.form == Shape::kUnknown) {
    const TypeTree* argument = &check(*term.operands[1]);
    const TypeTree* result = relations_.make_unknown();
    require(callee, *make_arrow(arena_, argument, result), *term.operands[0], "this function");
    return *result;
  }
  const TypeTree& arrow = expose(callee, Shape::kArrow, *term.operands[0], "is not a function type");
  expect(*term.operands[1], *arrow.parts[0], "the argument");
  return *arrow.parts[1];
}

const TypeTree& Checker::record(const Term& term) {
  const std::span parts = arena_.make_array<const TypeTree*>(term.operands.size());
  for (size_t index = 0; index < parts.size(); ++index) parts[index] = &check(*term.operands[index]);
  return *arena_.make<TypeTree>(Shape::kRecord, parts, term.labels);
}

const TypeTree& Checker::projection(const Term& term) {
  const TypeTree& fields =
      expose(check(*term.operands[0]), Shape::kRecord, *term.operands[0], "is not a record type");
  const TypeTree* field = field_of(fields, term.name);
  if (field == nullptr) {
    const Term label{.text = term.text.substr(term.text.size() - term.name.text().size())};
    reject(label, fmt::format("{} has no field {}", text(fields), term.name.text()));
  }
  return *field;
}

const TypeTree& Checker::type_application(const Term& term) {
  const TypeTree& generic =
      expose(check(*term.operands[0]), Shape::kForall, *term.operands[0], "takes no type argument");
  if (!is_subtype(*term.type, *generic.binder->bound)) {
    reject(term, fmt::format("the type argument {} is not within the bound {}", text(*term.type),
                             text(*generic.binder->bound)));
  }
  return *relations_.substitute(*generic.parts[0], generic.binder, term.type);
}

const TypeTree& Checker::pack(const Term& term) {
  const TypeTree& package = *term.type;
  if (package.form != Shape::kExists)
    reject(term, fmt::format("{} is not an existential type", text(package)));
  if (!is_subtype(*term.witness, *package.binder->bound)) {
    reject(term, fmt::format("the hidden type {} is not within the bound {}", text(*term.witness),
                             text(*package.binder->bound)));
  }
  expect(*term.operands[0], *relations_.substitute(*package.parts[0], package.binder, term.witness),
         "the packed term");
  return package;
}

const TypeTree& Checker::open(const Term& term) {
  const TypeTree& package =
      expose(check(*term.operands[0]), Shape::kExists, *term.operands[0], "is not an existential type");
  term.binder->bound = package.binder->bound;
  const TypeTree* hidden = arena_.make<TypeTree>(TypeTree{.form = Shape::kVariable, .binder = term.binder});
  const Term& body = *term.operands[1];
  const TypeTree& result =
      check_with(term.name, *relations_.substitute(*package.parts[0], package.binder, hidden), body);
  if (relations_.mentions(result, term.binder)) {
    reject(body,
           fmt::format("the hidden type {} would escape in the result, {}", term.binder->name, text(result)));
  }
  return result;
}

const TypeTree& Checker::sequence(const Term& term) {
  for (const Term* statement : term.operands.first(term.operands.size() - 1))
    expect(*statement, kUnit, "this statement");
  return check(*term.operands.back());
}

void Checker::bind(Symbol name, const TypeTree& type) {
  variables_[name].push_back(&type);
  context_.emplace_back(name, &type);
}

const TypeTree& Checker::check_with(Symbol name, const TypeTree& type, const Term& body) {
  bind(name, type);
  const TypeTree& result = check(body);
  variables_[name].pop_back();
  context_.pop_back();
  return result;
}

void Checker::expect(const Term& term, const TypeTree& wanted, std::string_view role) {
  require(check(term), wanted, term, role);
}

void Checker::require(const TypeTree& found, const TypeTree& wanted, const Term& blamed,
                      std::string_view role) {
  if (&found == &wanted) return;
  if (language_ == Language::kFunSub) {
    if (is_subtype(found, wanted)) return;
    const std::string_view remark = text(found) == text(wanted) ? ": two type variables share a name" : "";
    throw Rejection{blamed.text, fmt::format("{} has type {}, which is not a subtype of {}{}", role,
                                             text(found), text(wanted), remark)};
  }
  const Relations::Outcome outcome = equate(found, wanted);
  if (outcome == Relations::Outcome::kSolved) return;
  throw Rejection{
      blamed.text,
      outcome == Relations::Outcome::kClash
          ? fmt::format("{} has type {}, but must have type {}", role, text(found), text(wanted))
          : fmt::format("{} would need an infinite type: {} = {}", role, text(found), text(wanted))};
}

bool Checker::is_subtype(const TypeTree& subtype, const TypeTree& supertype) {
  if (step_ != nullptr) step_->premises.push_back(relations_.derive_subtype(subtype, supertype));
  return relations_.is_subtype(subtype, supertype);
}

Relations::Outcome Checker::equate(const TypeTree& left, const TypeTree& right) {
  std::vector<const TypeTree*> solved;
  if (step_ == nullptr) return relations_.equate(left, right, solved);
  Derivation constraint{"constraint", fmt::format("{} = {}", text(left), text(right))};
  const Relations::Outcome outcome = relations_.equate(left, right, solved);
  constraint.holds = outcome == Relations::Outcome::kSolved;
  for (const TypeTree* unknown : solved) {
    constraint.conclusion += fmt::format("{} τ{} := {}", unknown == solved.front() ? ", so" : ",",
                                         unknown->number, text(*unknown));
  }
  step_->premises.push_back(std::move(constraint));
  return outcome;
}

const TypeTree& Checker::expose(const TypeTree& type, Shape form, const Term& blamed,
                                std::string_view complaint) {
  const TypeTree* exposed = &type;
  while (exposed->form == Shape::kVariable) exposed = exposed->binder->bound;
  if (exposed->form != form) reject(blamed, fmt::format("this has type {}, which {}", text(type), complaint));
  return *exposed;
}

void Checker::reject(const Term& blamed, std::string reason) {
  if (step_ != nullptr) step_->premises.push_back({"side condition", reason});
  throw Rejection{blamed.text, std::move(reason)};
}

std::string Checker::text(const TypeTree& type) const {
  return print(type, language_);
}

std::string Checker::judgement(const Term& term) const {
  std::vector<std::string> context;
  if (context_.size() > kShownVariables) context.emplace_back("…");
  for (const auto& [name, type] : std::span(context_).last(std::min(context_.size(), kShownVariables))) {
    context.push_back(fmt::format("{}: {}", name.text(), quotation(text(*type))));
  }
  return fmt::format("{}{}⊢ {}", fmt::join(context, ", "), context.empty() ? "" : " ", quotation(term.text));
}

}  // namespace vennet::calculus
