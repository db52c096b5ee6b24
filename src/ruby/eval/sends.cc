// The Machine's method calls.

#include <absl/algorithm/container.h>
#include <absl/strings/ascii.h>

#include "ruby/eval/guesses.h"
#include "ruby/eval/machine.h"

namespace vennet::ruby {

using profile::Mismatch;
using profile::ParameterKind;

namespace {

// Receivers that share a method each get their own context, if they are no more than this.
constexpr size_t kMaxSeparateReceivers = 3;
bool has_computed_key(const profile::Expr& call) {
  return absl::c_any_of(call.operands, [](const profile::Expr* operand) {
    return operand->op == profile::Op::kPrimitive &&
           static_cast<Primitive>(operand->code) == Primitive::kHash && !operand->operands.empty() &&
           operand->operands[0]->op != profile::Op::kConstant;
  });
}

// `Data.new` names its arguments before `initialize` gets them.
Arguments by_field(Arguments arguments, const Scope& record) {
  if (arguments.positional.size() > record.fields.size()) return arguments;
  for (size_t index = 0; index < arguments.positional.size(); ++index)
    arguments.keywords.push_back({record.fields[index], arguments.positional[index]});
  arguments.positional.clear();
  if (!arguments.rest.empty()) arguments.keyword_rest = std::exchange(arguments.rest, {});
  return arguments;
}

}  // namespace

Value Machine::send(Symbol name, const Arguments& arguments) {
  const Value receivers = arguments.self;
  if (const Object* receiver = receivers.only(); receiver != nullptr && !receiver->is_vague()) {
    if (Method* method = world.find_method(*class_of(receiver), name))
      return invoke(*method, name, arguments);
  }
  absl::InlinedVector<std::pair<Method*, absl::InlinedVector<const Object*, 4>>, 2> groups;
  profile::Union results(universe);
  absl::InlinedVector<const Object*, 4> lacking;
  absl::InlinedVector<const Object*, 2> vague;
  for (const Object* receiver : receivers) {
    if (receiver->tag == kImplicitNil && receivers.size() > 1) continue;
    Module* type = class_of(receiver);
    if (Method* method = type != nullptr ? world.find_method(*type, name) : nullptr) {
      auto group = absl::c_find_if(groups, [&](const auto& each) { return each.first == method; });
      if (group == groups.end()) group = groups.insert(group, {method, {}});
      group->second.push_back(receiver);
    } else if (type == nullptr) {
      vague.push_back(receiver);
    } else if (const std::optional<Value> value = send_elsewhere(receiver, name, arguments)) {
      results.add(*value);
    } else {
      lacking.push_back(receiver);
    }
  }
  for (const auto& [method, members] : groups) {
    // The arguments may go with another of the receivers.
    const Quiet quiet(*this,
                      receivers.is_vague() || (groups.size() > 1 && receivers.has(profile::kMarkMixed)));
    if (members.size() == receivers.size() &&
        (members.size() == 1 || members.size() > kMaxSeparateReceivers)) {
      results.add(invoke(*method, name, arguments));
    } else if (members.size() > kMaxSeparateReceivers) {
      results.add(invoke(*method, name, with_self(arguments, universe.of(members))));
    } else {
      for (const Object* member : members)
        results.add(invoke(*method, name, with_self(arguments, member->value)));
    }
  }
  Value result = results.value();
  for (const Object* receiver : vague) {
    // For signatures, a dummy is taken to be like the evidence beside it.
    const bool has_evidence = !groups.empty() && receivers.has(profile::kMarkEvidence) && !result.empty();
    if (!guesses || !has_evidence || receiver->kind != ObjectKind::kDummy)
      universe.add(result, send_to_vague(name, arguments, receiver));
  }
  if (lacking.empty()) return result;
  if (reports) report_missing(name, receivers, universe.of(lacking));
  const bool skips_nil = receivers.size() > 1 && receivers.contains(builtins.implicit_nil.only());
  return lacking.size() + (skips_nil ? 1 : 0) == receivers.size() ? wait() : result;
}

Value Machine::send_quietly(Symbol name, const Arguments& arguments) {
  const Quiet quiet(*this, true);
  return send(name, arguments);
}

Value Machine::send_indirectly(Symbol name, const Arguments& arguments) {
  if (indirection_depth_ >= kMaxIndirections) return give_up("cyclic call by name");
  // Each such call may fan out, so it counts for more than an alias.
  indirection_depth_ += kMaxIndirections / 3;
  const Value result = send(name, arguments);
  indirection_depth_ -= kMaxIndirections / 3;
  return result;
}

Value Machine::send_super(const Arguments& arguments) {
  const Code* code = running_code().enclosing_method;
  if (code == nullptr || code->method == nullptr) return give_up("super outside a method");
  const Symbol name = code->method->name;
  Value result;
  for (const Object* receiver : arguments.self) {
    Module* type = class_of(receiver);
    Method* method = type != nullptr ? world.find_super_method(*type, *code->method->owner, name) : nullptr;
    if (method == nullptr || (method->is_library && world.inherits(world.object(), *method->owner) &&
                              (world.is_open(*type) || type->is_module))) {
      if (heap.watch(loaded_).empty()) continue;
      const Value vague = give_up("unknown super method");
      call_with_vague(arguments.block, vague);
      universe.add(result, conventional_result(name).value_or(vague));
    } else {
      universe.add(result, invoke(*method, name, with_self(arguments, receiver->value)));
    }
  }
  return result;
}

Value Machine::invoke(Method& method, Symbol name, const Arguments& arguments) {
  if (method.kind == Method::Kind::kCode && method.declared.empty()) return invoke_code(method, arguments);
  if (indirection_depth_ >= kMaxIndirections) return give_up("cyclic alias");
  ++indirection_depth_;
  Value result;
  if (arguments.self.only() != nullptr) {
    result = invoke_one(method, name, arguments);
  } else {
    profile::Union results(universe);
    Arguments one = arguments;
    for (const Object* receiver : arguments.self) {
      one.self = receiver->value;
      results.add(invoke_one(method, name, one));
    }
    result = results.value();
  }
  --indirection_depth_;
  if (!method.is_library) universe.add(method.forwarded_result, result);
  return result;
}

Value Machine::invoke_code(Method& method, const Arguments& given) {
  if (!method.closures.empty()) return call_as_method(method.closures, given);
  Code& code = *method.code;
  // Dummy execution may have lost a block on the way, so that its absence is no cause for a report.
  if (reports && given.block.empty() && interpreter.context() != nullptr &&
      interpreter.context()->is_speculative) {
    Arguments with_block = given;
    with_block.block = loose_nil_;
    return invoke_code(method, with_block);
  }
  if (reports && method.is_private) check_visibility(method);
  const bool packs = given.has_keywords() && !takes_keywords(code.parameters);
  const profile::CallResult call = packs
                                       ? interpreter.call(interpreter.closure(code), keywords_to_hash(given))
                                       : interpreter.call(interpreter.closure(code), given);
  if (guesses) note_passed(*this, method, given);
  if (!call.mismatch) return call.result;
  // `f(key => value)` passes keywords, if the key is a symbol.
  const bool may_be_keywords = call.mismatch.kind == Mismatch::Kind::kTooMany &&
                               takes_keywords(code.parameters) && !given.has_keywords();
  if (const Object* last = may_be_keywords ? given.positional.back().only() : nullptr;
      last != nullptr && is_hash(last) && (!heap.is_shaped(last) || has_computed_key(*interpreter.expr()))) {
    Arguments spread = given;
    spread.positional.pop_back();
    spread.keyword_rest = universe.dummy();
    return invoke_code(method, spread);
  }
  report_mismatch(method, method.name, call.mismatch, given);
  return wait();
}

Value Machine::invoke_one(Method& method, Symbol name, const Arguments& arguments) {
  const Object* receiver = arguments.self.only();
  if (method.native != nullptr) {
    if (const std::optional<Value> result = method.native(*this, {receiver, name, arguments})) return *result;
  }
  if (!method.declared.empty()) return invoke_declared(method, name, arguments);
  switch (method.kind) {
    case Method::Kind::kReader:
      if (!arguments.positional.empty()) report_mismatch(method, name, {Mismatch::Kind::kTooMany}, arguments);
      return read_variable(arguments.self, method.target);
    case Method::Kind::kWriter: {
      const Value value = arguments.positional.empty() ? universe.dummy() : arguments.positional[0];
      write_variable(arguments.self, method.target, value, *method.owner);
      interpreter.note_effect();
      return value;
    }
    case Method::Kind::kAlias: {
      Method* original =
          method.original != nullptr ? method.original : world.find_method(*method.owner, method.target);
      if (original == nullptr) original = world.find_method(*class_of(receiver), method.target);
      return original != nullptr ? invoke(*original, name, arguments) : give_up("alias of an unknown method");
    }
    case Method::Kind::kDelegate: {
      const Value target = delegation_target(method, arguments.self);
      return target.empty() ? target : send(method.target, with_self(arguments, target));
    }
    case Method::Kind::kFields:
      return initialise_fields(*method.record, arguments);
    default:
      return give_up("method without a signature");
  }
}

Value Machine::delegation_target(const Method& method, Value self) {
  const std::string_view accessor = method.accessor.text();
  Module& home = method.owner->attached != nullptr ? *method.owner->attached : *method.owner;
  if (accessor.starts_with('@')) return read_variable(self, method.accessor);
  if (accessor == "self") return universe.class_object(home)->value;
  if (accessor.empty() || !absl::ascii_isupper(accessor[0]))
    return send_quietly(method.accessor, {.self = self});
  Constant* constant = nullptr;
  for (Module* outer = &home; outer != nullptr && constant == nullptr; outer = outer->outer)
    constant = world.find_member(*outer, method.accessor);
  return constant != nullptr ? read_constant(*constant) : give_up("unknown constant");
}

// Enumerable and Comparable work by calling a method of the class that includes them.
void Machine::call_protocol(const Module& mixin, const Arguments& arguments) {
  if (&mixin == core.enumerable) {
    const Value block = collector(heap.cell(arguments.self.only(), mixin.parameters[0]));
    send_quietly(names.each, {.self = arguments.self, .block = block});
  } else if (!arguments.positional.empty()) {
    send_quietly(Symbol("<=>"), {.self = arguments.self, .positional = {arguments.positional[0]}});
  }
}

Value Machine::invoke_declared(Method& method, Symbol name, const Arguments& given) {
  const Object* receiver = given.self.only();
  Module& owner = as_module(completed(*method.owner));
  if (method.is_library && receiver->kind == ObjectKind::kClass && name.text() == "new" &&
      owner.attached != receiver->type) {
    return construct(as_module(*receiver->type), given);
  }
  const profile::Callee callee{resolver.signatures(method), &owner, method.stores_arguments};
  if (method.reorders && is_array(receiver)) heap.dissolve(receiver);
  if ((&owner == core.enumerable || &owner == core.comparable) && !class_of(receiver)->is_library)
    call_protocol(owner, given);

  Arguments arguments = given;
  arguments.block = without_nil(arguments.block);
  if (callee.stores) {
    for (Value& value : arguments.positional) value = loosen(value);
  }
  if (arguments.has_keywords() && !method.takes_keywords) arguments = keywords_to_hash(arguments);
  profile::Application application = solver.apply(callee, arguments);
  if (guesses) note_passed(*this, method, given);
  // What is declared `void` says nothing of the values around it.
  if (application.result == universe.unknown() && method.may_return_void)
    application.result = universe.dummy();
  if (method.is_library) application.result = heap.doubt(application.result);
  if (application.result.contains(builtins.implicit_nil.only()) && name.text() != "[]")
    universe.add(application.result, missing_element());
  if (!application.mismatch) return application.result;
  if (application.mismatch.is_certain && arguments.has_keywords()) {
    if (const auto packed = solver.apply(callee, keywords_to_hash(arguments)); !packed.mismatch)
      return packed.result;
  }
  report_mismatch(method, name, application.mismatch, arguments);
  if (!application.mismatch.is_certain) return application.result;
  // The code after it is still worth analysing, with the result of the overload that was likely meant.
  if (wait().empty()) return {};
  absl::c_fill(arguments.positional, universe.dummy());
  application = solver.apply(callee, arguments);
  return application.mismatch ? universe.dummy() : application.result;
}

Value Machine::construct(Module& type, const Arguments& arguments) {
  static const Symbol kInitialize("initialize");
  type.is_instantiated = true;
  const Object* made =
      completed(type).parameters.empty() ? universe.instance(type) : heap.container(interpreter.site(), type);
  Method* initialiser = world.find_method(type, kInitialize);
  const bool is_unseen =
      initialiser == nullptr ||
      (initialiser->is_library && (world.is_open(type) || (type.is_library && initialiser->owner != &type)));
  if (is_unseen) {
    call_with_vague(arguments.block, universe.dummy());
  } else {
    // The object exists even while its initialiser waits for something.
    const Scope* record = initialiser->kind == Method::Kind::kCode ? record_of(made) : nullptr;
    const bool is_data = record != nullptr && record->record == Scope::Record::kData;
    invoke(*initialiser, kInitialize,
           with_self(is_data ? by_field(arguments, *record) : arguments, made->value));
  }
  return made->value;
}

Value Machine::initialise_fields(const Scope& record, const Arguments& arguments) {
  const bool is_data = record.record == Scope::Record::kData;
  const bool is_by_keyword = arguments.positional.empty() && arguments.has_keywords();
  if (reports) check_fields(record, arguments);
  for (size_t index = 0; index < record.fields.size(); ++index) {
    const Symbol field = record.fields[index];
    Value value = index < arguments.positional.size() ? arguments.positional[index] : arguments.rest;
    if (record.has_keyword_fields && !arguments.positional.empty()) value = universe.dummy();
    if (is_by_keyword) {
      const auto keyword = absl::c_find_if(arguments.keywords,
                                           [&](const profile::Keyword& each) { return each.name == field; });
      value = keyword != arguments.keywords.end() ? keyword->value : arguments.keyword_rest;
    }
    if (value.empty() && !is_data) value = loose_nil_;
    for (const Object* object : arguments.self)
      heap.write(heap.cell(class_of(object), Symbol("@" + std::string(field.text()))), loosen(value));
  }
  return arguments.self;
}

}  // namespace vennet::ruby
