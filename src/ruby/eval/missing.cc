// The Machine's calls for which it finds no method: on a receiver that lacks it, or that is not known.

#include "ruby/eval/guesses.h"

namespace vennet::ruby {

// Whether a class body gives names to a method that we lack, which likely defines more, as Rails' do.
bool Machine::is_unknown_macro(const Object* receiver, Symbol name, const Arguments& arguments) {
  if (receiver->kind != ObjectKind::kClass || arguments.positional.empty() ||
      interpreter.context() == nullptr || running_code().kind != Code::Kind::kClassBody ||
      (interpreter.expr()->flags & kImplicitSelf) == 0)
    return false;
  return (*arguments.positional[0].begin())->type == core.symbol &&
         !nearest_method(*class_of(receiver), name);
}

// For a receiver whose class lacks the method. No result means that the call is a fault.
std::optional<Value> Machine::send_elsewhere(const Object* receiver, Symbol name,
                                             const Arguments& arguments) {
  static const Symbol kMethodMissing("method_missing");
  if (is_nil(receiver)) return std::nullopt;
  Module& type = *class_of(receiver);
  Method* handler = world.find_method(type, kMethodMissing);
  if (handler != nullptr && handler->kind == Method::Kind::kCode) {
    Arguments forwarded = with_self(arguments, receiver->value);
    forwarded.positional.insert(forwarded.positional.begin(), instance(*core.symbol));
    return invoke(*handler, name, forwarded);
  }
  // An abstract class calls what its subclasses define, and a declared type stands for its subclasses too.
  const bool is_own = interpreter.expr() != nullptr && (interpreter.expr()->flags & kImplicitSelf) != 0;
  const bool may_be_subclass = is_inexact(receiver) || (is_own && type.attached != nullptr);
  Value subclasses;
  for (const Method* method : world.methods_named(name)) {
    if (!may_be_subclass || &type == &world.object()) break;
    Module& owner = *method->owner;
    if ((owner.is_library && (!type.is_library || type.attached != nullptr)) || !world.inherits(owner, type))
      continue;
    universe.add(subclasses, owner.attached != nullptr ? universe.class_object(*owner.attached)->value
                                                       : solver.any_instance(owner, universe.dummy()));
  }
  if (!subclasses.empty() && indirection_depth_ < kMaxIndirections) {
    ++indirection_depth_;
    const Value result = heap.doubt(send_quietly(name, with_self(arguments, subclasses)));
    --indirection_depth_;
    return result;
  }
  if (heap.watch(loaded_).empty()) return Value();
  const bool is_partial =
      type.is_module || (type.is_library && is_inexact(receiver) && &type != &world.object());
  if (is_unknown_macro(receiver, name, arguments)) type.attached->is_open = true;
  const bool delegates = handler != nullptr && !handler->owner->is_core;
  if (!delegates && !world.is_open(type) && (!is_partial || (reports && is_misspelt(type, name))))
    return std::nullopt;
  // Beside other receivers, it is more likely one that does not come this way.
  const Value vague = give_up("method of an open class");
  const bool is_meant = !is_partial && !arguments.self.has(profile::kMarkMixed);
  call_with_vague(arguments.block, is_meant ? vague : universe.dummy());
  return conventional_result(name).value_or(is_meant ? vague : universe.dummy());
}

Value Machine::send_to_vague(Symbol name, const Arguments& arguments, const Object* receiver) {
  const bool is_alone = !arguments.self.has(profile::kMarkEvidence);
  if (guesses && is_alone) {
    if (const std::optional<Value> result = send_by_name(*this, name, arguments)) return *result;
  }
  call_with_vague(arguments.block, receiver->value);
  if (is_own_block_call()) note_yield(arguments, receiver->value);
  if (name.text() == "to_a" || name.text() == "to_ary") return array_of(receiver->value);
  return conventional_result(name).value_or(receiver->value);
}

// By conventions that Ruby itself relies on.
std::optional<Value> Machine::conventional_result(Symbol name) {
  const std::string_view text = name.text();
  if (text == "to_s" || text == "to_str" || text == "inspect") return instance(*core.string);
  if (text == "to_i" || text == "to_int" || text == "hash" || text == "object_id")
    return instance(*core.integer);
  if (text == "size" || text == "length" || text == "bytesize" || text == "count")
    return instance(*core.integer);
  if (text == "to_f") return instance(*core.floating);
  if (text == "to_sym") return instance(*core.symbol);

  if (text == "<" || text == "<=" || text == ">" || text == ">=" || text == "!~") return boolean_;
  if (text == "<=>" || text == "=~") return universe.unite(instance(*core.integer), loose_nil_);
  if (text == "==" || text == "===" || text == "!" || (text.ends_with('?') && text != "nonzero?"))
    return boolean_;
  return std::nullopt;
}

}  // namespace vennet::ruby
