#include <absl/container/flat_hash_set.h>
#include <fmt/format.h>

#include <algorithm>

#include "calculus/derivation.h"
#include "notation/elaborator.h"
#include "notation/printer.h"
#include "notation/type_parser.h"
#include "repl/language.h"

namespace vennet::repl {
namespace {

using calculus::Derivation;
using notation::Bounds;
using notation::SyntaxError;
using notation::TypeDefinition;
using notation::TypeExpr;
using types::Type;

// About a second.
constexpr uint64_t kStepsPerEntry = 20'000'000;
constexpr size_t kExplanationWidth = 60;

constexpr std::string_view kHelp = R"(Enter one of these. docs/types.md has the notation.

  A <: B                 whether every value of A is one of B
  A                      the type, simplified
  example A              one value of the type
  type name(a) = A       define an alias, which may be recursive
)";

struct Query {
  enum class Form : uint8_t { kSimplify, kExample, kSubtype, kDefinition };

  Form form = Form::kSimplify;
  Bounds left;
  Bounds right;
};

class TypesLanguage : public Language, private notation::Scope {
 public:
  Answer answer(std::string_view entry) override {
    engine_.begin_task(kStepsPerEntry);
    try {
      Arena arena;
      const Query query = read(entry, arena);
      return {query.form == Query::Form::kDefinition ? define(entry) : respond(query)};
    } catch (const SyntaxError& error) {
      return {error.message, true, error.position.column};
    } catch (const types::OutOfBudget&) {
      return {"this is too large to decide", true};
    }
  }

  std::string explain(std::string_view entry, Layout layout) override {
    engine_.begin_task(kStepsPerEntry);
    try {
      Arena arena;
      const Query query = read(entry, arena);
      if (query.form == Query::Form::kSubtype) return render(derive(query.left, query.right), layout);
      if (query.form == Query::Form::kDefinition) return "a definition has no derivation\n";
      return render(derive_members(query.left), layout);
    } catch (const SyntaxError& error) {
      return fmt::format("no rule applies: {}\n", error.message);
    } catch (const types::OutOfBudget&) {
      return "this is too large to explain\n";
    }
  }

  std::string_view help() const override { return kHelp; }

 private:
  const TypeDefinition* find(Symbol module, Symbol name, size_t arity) const override {
    const auto found = std::ranges::find_if(definitions_, [&](const TypeDefinition* definition) {
      return definition->name == name && definition->parameters.size() == arity;
    });
    return !module && found != definitions_.end() ? *found : nullptr;
  }

  Query read(std::string_view entry, Arena& arena) {
    notation::TypeParser parser({.text = entry}, arena);
    if (parser.sees("type") && parser.peek(1).form == notation::Token::Form::kWord)
      return {Query::Form::kDefinition};
    Query query{parser.accept("example") ? Query::Form::kExample : Query::Form::kSimplify};
    const TypeExpr* left = parser.type();
    const TypeExpr* right =
        query.form == Query::Form::kSimplify && parser.accept("<:") ? parser.type() : nullptr;
    parser.expect(notation::Token::Form::kEnd, "the end of the entry");
    query.left = elaborate(*left);
    if (right != nullptr) query = {Query::Form::kSubtype, query.left, elaborate(*right)};
    return query;
  }

  // The first name that the expression leads to and that has no definition.
  const TypeExpr* find_undefined(const TypeExpr& root) const {
    absl::flat_hash_set<const TypeDefinition*> seen;
    for (std::vector<const TypeExpr*> pending{&root}; !pending.empty();) {
      const TypeExpr& expr = *pending.back();
      pending.pop_back();
      pending.insert(pending.end(), expr.parts.rbegin(), expr.parts.rend());
      if (expr.form != TypeExpr::Form::kNamed) continue;
      const TypeDefinition* definition = find(expr.module, expr.name, expr.parts.size());
      if (definition == nullptr) return &expr;
      if (seen.insert(definition).second) pending.push_back(definition->body);
    }
    return nullptr;
  }

  Bounds elaborate(const TypeExpr& expr) {
    if (const TypeExpr* undefined = find_undefined(expr)) {
      // A position inside a definition belongs to another line.
      const bool is_here = !std::ranges::any_of(definitions_, [&](const TypeDefinition* definition) {
        return find_undefined(*definition->body) == undefined;
      });
      throw SyntaxError{
          is_here ? undefined->position : Position(),
          fmt::format("there is no type {}{}{}/{}",
                      undefined->module ? notation::print_atom(undefined->module) : "",
                      undefined->module ? "." : "", undefined->name.text(), undefined->parts.size())};
    }
    const size_t abandoned = elaborator_->abandoned();
    const Bounds bounds = elaborator_->bounds(expr);
    if (elaborator_->abandoned() == abandoned) return bounds;
    elaborator_.emplace(static_cast<const Scope&>(*this));
    throw SyntaxError{{},
                      "this type is too large, or refers to itself outside any tuple, list, map or function"};
  }

  std::string define(std::string_view entry) {
    const auto* added = std::get<const TypeDefinition*>(notation::parse_annotation({.text = entry}, arena_));
    const std::vector<const TypeDefinition*> before = definitions_;
    std::erase(definitions_, find({}, added->name, added->parameters.size()));
    definitions_.push_back(added);
    elaborator_.emplace(static_cast<const Scope&>(*this));
    try {
      // Definitions that refer to each other have to come one at a time.
      if (find_undefined(*added->body) == nullptr) elaborate(*added->body);
    } catch (const SyntaxError&) {
      definitions_ = before;
      throw;
    }
    return fmt::format("defined {}/{}", added->name.text(), added->parameters.size());
  }

  std::string respond(const Query& query) {
    if (query.form == Query::Form::kSimplify) return show(query.left, 0);
    if (query.form == Query::Form::kSubtype) {
      const bool holds = engine_.is_subtype(query.left.upper, query.right.upper) &&
                         engine_.is_subtype(query.left.lower, query.right.lower);
      return holds ? "true" : "false";
    }
    if (engine_.is_empty(query.left.upper)) throw SyntaxError{{}, "this type has no values"};
    return notation::print_example(engine_, query.left.upper);
  }

  std::string show(Type type, size_t width = kExplanationWidth) {
    std::vector<notation::Alias> aliases;
    for (const TypeDefinition* definition : definitions_) {
      if (!definition->parameters.empty()) continue;
      const Bounds bounds = elaborator_->bounds({.form = TypeExpr::Form::kNamed, .name = definition->name});
      if (bounds.is_static()) aliases.push_back({fmt::format("{}()", definition->name.text()), bounds.upper});
    }
    return notation::print(engine_, type, {.aliases = aliases, .width = width});
  }

  std::string show(Bounds bounds, size_t width = kExplanationWidth) {
    if (engine_.is_subtype(bounds.upper, bounds.lower)) return show(bounds.upper, width);
    const Type rest = engine_.subtract(bounds.upper, bounds.lower);
    const bool is_anything = engine_.is_subtype(types::term(), bounds.upper);
    const Type unsure = types::size_of(rest) < types::size_of(bounds.upper) ? rest : bounds.upper;
    const std::string dynamic = fmt::format("dynamic({})", is_anything ? "" : show(unsure, width));
    return engine_.is_empty(bounds.lower) ? dynamic
                                          : fmt::format("{} or {}", dynamic, show(bounds.lower, width));
  }

  Derivation derive(Bounds left, Bounds right) {
    if (left.is_static() && right.is_static()) return derive(left.upper, right.upper, "subset");
    Derivation step{"gradual", fmt::format("{} <: {}", show(left), show(right))};
    step.premises = {derive(left.lower, right.lower, "lower bounds"),
                     derive(left.upper, right.upper, "upper bounds")};
    step.holds = std::ranges::all_of(step.premises, &Derivation::holds);
    return step;
  }

  Derivation derive(Type left, Type right, std::string rule) {
    Derivation step{std::move(rule), fmt::format("{} <: {}", show(left), show(right)),
                    engine_.is_subtype(left, right)};
    if (step.holds) {
      step.premises = {
          {"empty", fmt::format("no value is in {} and not in {}", show(left), show(right)), true}};
    } else {
      const std::string value = notation::print_example(engine_, engine_.subtract(left, right));
      step.premises = {
          {"counterexample", fmt::format("{} is in {} but not in {}", value, show(left), show(right))}};
    }
    return step;
  }

  Derivation derive_members(Bounds bounds) {
    Derivation step{"union", show(bounds), true};
    // The instances of classes are in term(), but the notation has no name for them.
    for (const Type member :
         engine_.members(engine_.restrict(bounds.upper, types::kAllKinds & ~types::kInstance))) {
      step.premises.push_back(
          {"member", fmt::format("{} holds {}", show(member), notation::print_example(engine_, member)),
           true});
    }
    return step;
  }

  types::Engine engine_;
  Arena arena_;
  std::vector<const TypeDefinition*> definitions_;
  std::optional<notation::Elaborator> elaborator_{std::in_place, static_cast<const Scope&>(*this)};
};

}  // namespace

std::unique_ptr<Language> make_types_language() {
  return std::make_unique<TypesLanguage>();
}

}  // namespace vennet::repl
