// What the text of a method shows of its parameters.

#include "ruby/lower/lowerer.h"

namespace vennet::ruby {

using profile::Expr;
using profile::kNoSlot;
using enum NodeKind;

// Null unless the node is a parameter of the enclosing method.
ParameterUse* Lowerer::use_of(Node variable) {
  if (kind_of(variable) != NodeKind::kIdentifier) return nullptr;
  uint32_t slot = find_variable(*builder_, variable.text());
  const Builder* builder = builder_;
  for (; builder->outer != nullptr && slot != kNoSlot; builder = builder->outer) {
    const auto& captures = builder->code->captures;
    const auto capture =
        std::find_if(captures.begin(), captures.end(), [&](const auto& each) { return each.slot == slot; });
    slot = capture != captures.end() ? capture->outer_slot : kNoSlot;
  }
  Code& code = *builder->code;
  for (size_t index = 0; index < code.parameters.size(); ++index) {
    if (code.parameters[index].slot == slot) return &code.uses[index];
  }
  return nullptr;
}

void Lowerer::note_read(Node variable) {
  ParameterUse* use = use_of(variable);
  if (use == nullptr || use->is_replaced) return;
  ++use->reads;
  const Node parent = variable.parent();
  const bool is_receiver = variable.field() == field_.receiver || variable.field() == field_.object;
  const std::string_view method = is_receiver ? parent.child(field_.method).text() : "";
  if (kind_of(parent) == kInterpolation || method == "to_s") ++use->reads_as_text;
  if (method == "nil?") ++use->reads_for_nil;
  const std::string_view operation = parent.child(field_.operation).text();
  const bool is_in_condition = (operation == "&&" || operation == "||") && parent.field() == field_.condition;
  if (variable.field() == field_.condition || operation == "!" || is_in_condition) ++use->reads_as_flag;
  const Node key = kind_of(parent) == kElementReference ? parent.named_children()[1]
                                                        : parent.child(field_.arguments).first();
  const bool takes_key =
      kind_of(parent) == kElementReference || method == "fetch" || method == "delete" || method == "key?";
  use->has_symbol_keys |= is_receiver && takes_key && kind_of(key) == kSimpleSymbol && !use->is_reassigned;
}

void Lowerer::note_called(Node receiver, std::string_view method) {
  if (ParameterUse* use = use_of(receiver); use != nullptr && !use->is_reassigned)
    use->methods.emplace_back(method);
}

void Lowerer::note_tested(Node subject) {
  if (kind_of(subject) == kInstanceVariable) file_.tested.emplace(subject.text());
  const bool is_reader = kind_of(subject) == kCall ? !subject.child(field_.arguments)
                                                   : kind_of(subject) == kIdentifier &&
                                                         find_variable(*builder_, subject.text()) == kNoSlot;
  const Node name = kind_of(subject) == kCall ? subject.child(field_.method) : subject;
  if (is_reader) file_.tested.emplace(std::string("@").append(name.text()));
}

// Gives `other`, and notes that the variable, if it is a parameter, likely has the same class.
const Expr* Lowerer::alike(Node variable, const Expr* other) {
  ParameterUse* use = use_of(variable);
  if (use == nullptr || use->is_replaced) return other;
  return use->alike.emplace_back(make(Op::kRecord, variable, {other}));
}

}  // namespace vennet::ruby
