// The Machine's argument lists, blocks and procs.

#include <absl/algorithm/container.h>

#include "ruby/eval/machine.h"

namespace vennet::ruby {

using profile::ParameterKind;
using Shape = ArgumentShape::Kind;

namespace {

void add_yield(profile::Universe& universe, Code& method, const Arguments& arguments, Value result) {
  std::vector<Value>& yielded = method.yielded;
  yielded.resize(std::max(yielded.size(), arguments.positional.size()));
  for (size_t index = 0; index < arguments.positional.size(); ++index)
    universe.add(yielded[index], arguments.positional[index]);
  method.fewest_yielded = std::min(method.fewest_yielded, arguments.positional.size());
  universe.add(method.yielded_rest, arguments.rest);
  universe.add(method.block_result, result);
}

}  // namespace

Arguments Machine::arguments_of(const Expr& expr, std::span<const Value> operands) {
  Arguments arguments{.self = operands[0]};
  const auto shapes = static_cast<const CallShape*>(expr.data)->arguments;
  for (size_t index = 0; index < shapes.size(); ++index) {
    const Value value = operands[index + 1];
    switch (shapes[index].kind) {
      case Shape::kPlain:
        if (arguments.rest.empty()) {
          arguments.positional.push_back(value);
        } else {
          universe.add(arguments.rest, value);
        }
        break;
      case Shape::kSplat:
        spread(value, arguments);
        break;
      case Shape::kKeyword:
        arguments.keywords.push_back({shapes[index].name, value});
        break;
      case Shape::kKeywordSplat:
        spread_keywords(value, arguments);
        break;
      case Shape::kBlock:
        arguments.block = to_block(value);
        if (reports && arguments.block.empty() && definite(value).empty()) arguments.block = loose_nil_;

        break;
    }
  }
  return arguments;
}

void Machine::spread(Value value, Arguments& arguments) {
  const auto length_of = [&](const Object* object) {
    return is_array(object) && heap.is_shaped(object) ? object->contents->positions.size() : SIZE_MAX;
  };
  const size_t length = length_of(*value.begin());
  if (length > kMaxTupleLength || !arguments.rest.empty() ||
      !absl::c_all_of(value, [&](const Object* object) { return length_of(object) == length; })) {
    // Dummy execution would spread each element over all the parameters.
    const bool is_call = static_cast<Primitive>(interpreter.expr()->code) != Primitive::kArray;
    const Value elements = splat_elements(value);
    const bool is_blind = is_call && guesses && interpreter.context()->is_speculative && !elements.empty();
    universe.add(arguments.rest, is_blind ? universe.dummy() : elements);
    return;
  }
  for (uint32_t index = 0; index < length; ++index) {
    const Value one = element(value, {index, static_cast<uint32_t>(length)});
    arguments.positional.push_back(one.empty() ? universe.dummy() : one);
  }
}

void Machine::spread_keywords(Value value, Arguments& arguments) {
  for (const Object* object : without_nil(value)) {
    if (!is_hash(object) || !heap.is_shaped(object)) {
      // Which value goes with which keyword is not known.
      const Value values = is_hash(object) ? heap.argument(object, 1) : universe.vague_like(object->value);
      universe.add(arguments.keyword_rest,
                   values.has(profile::kMarkMixed) ? universe.vague_like(values) : values);
      continue;
    }
    for (const auto& [key, cell] : object->contents->fields) {
      const Value held = heap.read(*cell);
      const auto known = absl::c_find_if(
          arguments.keywords, [&](const profile::Keyword& each) { return each.name == key->text; });
      if (known != arguments.keywords.end()) {
        universe.add(known->value, held);
      } else if (!held.empty()) {
        arguments.keywords.push_back({key->text, held});
      }
    }
  }
}

Arguments Machine::keywords_to_hash(const Arguments& given) {
  Arguments arguments = given;
  const Object* hash = heap.table(interpreter.site(core.symbol), completed(*core.hash));
  for (const profile::Keyword& keyword : std::exchange(arguments.keywords, {})) {
    heap.write_field(hash, universe.literal(*core.symbol, keyword.name), loosen(keyword.value));
  }
  if (const Value rest = std::exchange(arguments.keyword_rest, {}); !rest.empty()) {
    // It may well be empty, and then it is no argument at all.
    if (given.keywords.empty() && !given.rest.empty()) return arguments;
    store(hash, instance(*core.symbol), rest);
  }
  arguments.positional.push_back(hash->value);
  return arguments;
}

// Empty for `&nil`.
Value Machine::to_block(Value value) {
  if (value.only() != nullptr && value.only()->kind == ObjectKind::kClosure) return value;
  Value block;
  for (const Object* object : value) {
    if (object->kind == ObjectKind::kLiteral && object->type == core.symbol) {
      universe.add(block, universe.special(kSymbolProc, core.proc, object->text)->value);
    } else if (object->is_vague() || is_callable(object) || is_nil(object)) {
      universe.add(block, object->value);
    } else {
      universe.add(block, send_quietly(Symbol("to_proc"), {.self = object->value}));
    }
  }
  return without_nil(block).empty() ? Value() : block;
}

Value Machine::yield(Value block, const Arguments& arguments) {
  const Value result = without_nil(block).empty() ? wait() : call_value(block, arguments);
  note_yield(arguments, result);
  return result;
}

bool Machine::is_own_block_call() const {
  return interpreter.expr() != nullptr && (interpreter.expr()->flags & kCallsOwnBlock) != 0;
}

void Machine::note_yield(const Arguments& arguments, Value result) {
  if (Code* method = running_code().enclosing_method) add_yield(universe, *method, arguments, result);
}

Value Machine::call_value(Value callable, const Arguments& arguments) {
  if (arguments.self.empty()) return call_as_method(callable, arguments);
  Arguments plain = arguments;
  plain.self = {};
  return call_as_method(callable, plain);
}

Value Machine::call_as_method(Value callable, const Arguments& arguments) {
  Value result;
  for (const Object* object : callable) {
    if (object->kind == ObjectKind::kClosure) {
      universe.add(result, call_closure(object, arguments));
    } else if (!is_nil(object)) {
      universe.add(result, object->is_vague() ? object->value : call_special(object, arguments));
    }
  }
  return result;
}

Value Machine::call_closure(const Object* closure, const Arguments& arguments) {
  const Code& code = static_cast<const Code&>(*closure->closure->function);
  const profile::CallResult call = interpreter.call(closure, fit_to_block(code, arguments));
  if (!call.mismatch) return call.result;
  report_lambda(code, arguments, call.mismatch.kind);
  return wait();
}

Value Machine::call_special(const Object* callable, const Arguments& given) {
  Arguments arguments = given;
  switch (callable->tag) {
    case kSymbolProc:
      arguments.self = given.positional.empty() ? given.rest : given.positional.front();
      if (!given.positional.empty()) arguments.positional.erase(arguments.positional.begin());
      return arguments.self.empty() ? wait() : send_indirectly(callable->text, arguments);
    case kBoundMethod:
      arguments.self = static_cast<const Object*>(callable->parts[0])->value;
      return send_indirectly(callable->text, arguments);
    case kCollector: {
      profile::Cell& cell =
          *const_cast<profile::Cell*>(static_cast<const profile::Cell*>(callable->parts[0]));
      const bool is_tuple = given.positional.size() > 1;
      heap.write(
          cell, is_tuple ? heap.sequence({.place = callable}, completed(*core.array), given.positional)->value
                : given.positional.empty() ? given.rest
                                           : loosen(given.positional[0]));
      return universe.dummy();
    }
    case kComposed: {
      const Value first = call_value(static_cast<const Object*>(callable->parts[0])->value, given);
      return first.empty()
                 ? first
                 : call_value(static_cast<const Object*>(callable->parts[1])->value, {.positional = {first}});
    }
    case kProbe:
      add_yield(universe, *const_cast<Code*>(static_cast<const Code*>(callable->parts[0])), given,
                universe.dummy());
      return universe.dummy();
    case profile::kDeclaredCallable: {
      profile::TypeBindings bindings;
      return solver.instantiate(*static_cast<const profile::Signature*>(callable->parts[0])->result,
                                bindings);
    }
    default:
      give_up("unknown proc");
      return universe.dummy();
  }
}

// A block takes any number of arguments, and spreads a single Array over several parameters.
Arguments Machine::fit_to_block(const Code& code, const Arguments& given) {
  Place place;
  size_t required = 0;
  bool has_keywords = false;
  for (const profile::Parameter& parameter : code.parameters) {
    if (parameter.kind == ParameterKind::kRest) place.splat = place.count;
    if (parameter.kind == ParameterKind::kRest || parameter.kind == ParameterKind::kPositional) ++place.count;
    if (parameter.kind == ParameterKind::kPositional && !parameter.is_optional) ++required;
    has_keywords |=
        parameter.kind == ParameterKind::kKeyword || parameter.kind == ParameterKind::kKeywordRest;
  }
  const bool packs = !has_keywords && (given.has_keywords());
  Arguments arguments = packs ? keywords_to_hash(given) : given;
  Values& positional = arguments.positional;
  const bool has_rest = place.splat != UINT32_MAX;
  const bool spreads = code.kind == Code::Kind::kLambda ? required > 1 : place.count > 1 || code.destructures;
  if (spreads && positional.size() == 1 && arguments.rest.empty() &&
      (positional[0].is_vague() || positional[0].has(profile::kMarkContainer))) {
    const Value whole = positional[0];
    positional.clear();
    for (; place.index < place.count; ++place.index) {
      const Value part =
          place.index == place.splat ? splat_elements(elements(whole, place)) : element(whole, place);
      if (place.index == place.splat) {
        arguments.rest = part;
      } else {
        positional.push_back(part.empty() ? wait() : part);
      }
    }
  }
  if (code.kind == Code::Kind::kLambda) return arguments;
  if (!has_rest && positional.size() > place.count) positional.resize(place.count);
  if (arguments.rest.empty() && positional.size() < required) positional.resize(required, loose_nil_);
  return arguments;
}

// What we cannot see may call the block with anything, and on anything.
void Machine::call_with_vague(Value block, Value vague) {
  for (const Object* object : block) {
    if (object->kind != ObjectKind::kClosure) continue;
    const auto& parameters = object->closure->function->parameters;
    const bool needs_keywords =
        absl::c_any_of(parameters, [](const auto& each) { return each.kind == ParameterKind::kKeyword; });
    interpreter.call(object, {.rest = vague, .keyword_rest = needs_keywords ? vague : Value()});
    static_cast<Code&>(*object->closure->function).has_unknown_self = true;
  }
}

Value Machine::probe(Code& method) {
  return universe.special(kProbe, core.proc, {}, &method)->value;
}

Value Machine::collector(profile::Cell& cell) {
  return universe.special(kCollector, core.proc, {}, &cell)->value;
}

}  // namespace vennet::ruby
