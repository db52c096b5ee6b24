// The Machine's `class_eval` on strings whose interpolations are all literal names.

#include <absl/algorithm/container.h>

#include "ruby/eval/natives.h"

namespace vennet::ruby {
namespace {

// Code may go on making new code for ever.
constexpr size_t kMaxEvaluations = 5000;

// `chosen` has the one literal of each operand.
std::string fill(const Template& code, std::span<const Object* const> chosen, const Module* symbol) {
  std::string text(code.line - 1, '\n');
  for (const Template::Piece& piece : code.pieces) {
    text += piece.text;
    if (piece.operand == 0) continue;
    const Object* name = chosen[piece.operand];
    if (piece.is_inspected) text += name->type == symbol ? ":\"" : "\"";
    text += name->text.text();
    if (piece.is_inspected) text += '"';
  }
  return text;
}

}  // namespace

Value Machine::evaluate_string(const Expr& expr, std::span<const Value> operands) {
  std::vector<const Object*> chosen{nullptr};
  size_t varying = 0;
  bool is_known = true;
  for (const Value operand : operands.subspan(1)) {
    const Value names = universe.subtract(operand, builtins.implicit_nil);
    // Which names of two interpolations go together is not known.
    is_known &= !names.empty() && literal_names(names) && (names.size() == 1 || varying == 0);
    if (names.size() > 1) varying = chosen.size();
    chosen.push_back(names.only());
  }

  for (const Object* receiver : operands[0]) {
    bool has_run = is_known && receiver->kind == ObjectKind::kClass;
    for (const Object* name : varying != 0 ? operands[varying] : receiver->value) {
      if (!has_run || name->tag == kImplicitNil) continue;
      chosen[varying] = name;
      has_run = evaluate_text(as_module(*receiver->type),
                              fill(*static_cast<const Template*>(expr.data), chosen, core.symbol));
    }
    if (has_run) continue;
    if (receiver->kind == ObjectKind::kClass) as_module(*receiver->type).is_open = true;
    give_up("code in a string");
  }
  return universe.dummy();
}

bool Machine::evaluate_text(Module& module, std::string text) {
  if (const auto known = evaluations_.find({&module, text}); known != evaluations_.end())
    return known->second;
  if (evaluated.size() == kMaxEvaluations) return false;
  const SourceFile& origin = *running_code().source;
  SourceFile& file = evaluated.emplace_back();
  file.path = origin.path;
  file.is_input = origin.is_input;
  file.is_test = origin.is_test;
  const bool parses = lower_evaluated(file, text, *running_code().scope, module);
  evaluations_[{&module, std::move(text)}] = parses;
  if (!parses) {
    evaluated.pop_back();
    return false;
  }

  declare(world, std::array{&file});
  for (const Item& item : file.scopes.front().items) {
    if (item.method != nullptr && !file.is_test)
      item.method->owner->defined_at_run_time.push_back(item.method);
  }
  interpreter.call(interpreter.closure(*file.top), {.self = universe.class_object(module)->value});
  return true;
}

}  // namespace vennet::ruby
