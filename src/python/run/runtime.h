#pragma once

// Python's object model, as a language of the profiler. The headers beside this one each hold a part of it.

#include "profile/interpreter.h"
#include "profile/solver.h"
#include "python/library/library.h"
#include "python/lower/program.h"
#include "python/run/call_graph.h"

namespace vennet::python {

using profile::Arguments;
using profile::Cell;
using profile::Mismatch;
using profile::Object;
using profile::ObjectKind;
using profile::Value;
using profile::Values;

// Of the special objects, each with its parts. A plain instance of a class comes from a declaration and
// may be of a subclass; a kMade one is of exactly its class, and may have the call that made it.
enum Tag : uint16_t {
  kMade = 1,
  // A None that was read from an attribute, a global or a container. Cells hold all that is ever put in
  // them, so nothing says that it is still there, and it is never blamed.
  kStoredNone,
  kSentinel,          // Made by `object()`: the site.
  kModuleObject,      // Module.
  kBound,             // Callable and receiver, both objects.
  kBoundToMany,       // Callable, and the cell of its receivers.
  kPrefixed,          // A string that starts with its `text`.
  kDeclaredFunction,  // Declaration.
  kNative,            // Native.
  kSuperObject,       // PyClass and receiver.
  // Made at a site around a callable, which Runtime::wrapped holds.
  kProperty,
  kStaticMethod,
  kClassMethod,
  kPartial,
  kManagerFactory,
  kAsyncManagerFactory,
};

template <typename Part>
Part* part_of(const Object* object, size_t index = 0) {
  return static_cast<Part*>(const_cast<void*>(object->parts[index]));
}

inline bool is_bound(const Object* object) {
  return object->tag == kBound || object->tag == kBoundToMany;
}

struct KnownClasses {
  explicit KnownClasses(Library& library);

  PyClass& of(Collection kind) const;

  PyClass &object, &type, &function, &none, &boolean, &integer, &real, &complex, &string, &bytes;
  PyClass &tuple, &list, &set, &dict, &slice, &module, &not_implemented;
  PyClass &generator, &async_generator, &coroutine;
};

// What a class and its ancestors say of a name.
struct Member {
  PyClass* owner = nullptr;
  Declaration* declaration = nullptr;  // In the body of `owner`.
  const TypeExpr* declared = nullptr;  // By an annotation in a source.
  bool is_own = false;                 // A method assigns it to `self`, or it is a field.
  bool may_be_assigned = false;        // That, or some code assigns an attribute of this name.
};

class Runtime final : public profile::Language {
 public:
  explicit Runtime(const profile::Request& request);

  Value constant(const Expr& expr) override;
  Value evaluate(const Expr& expr, std::span<const Value> operands) override;
  profile::Split split(const Expr& expr, std::span<const Value> operands) override;
  Value returned(const profile::Function& function, const Expr& expr, Value value) override;
  void complete(profile::Class& type) override { library.complete(py(&type)); }
  profile::Class* class_of(const Object* object) override;
  Value call_value(Value callable, const Arguments& arguments) override;
  bool is_callable(const Object* object) override;
  bool has_member(profile::Class& type, Symbol name) override;
  bool conforms(const Object* object, profile::Class& protocol, Values* arguments) override;
  bool is_promoted(const Object* object, profile::Class& type) override;

  // Lowers all the inputs at once, in parallel.
  void lower_inputs();
  LoweredModule& lowered(Module& module);

  Value instance(PyClass& type) { return universe.instance(library.completed(type))->value; }
  // The instances that calls of a source class make.
  const Object* made_instance(PyClass& type);
  Value class_value(PyClass& type) { return universe.class_object(library.completed(type))->value; }
  Value special(Tag tag, const void* first, const void* second = nullptr) {
    return universe.special(tag, nullptr, {}, first, second)->value;
  }
  Cell& wrapped(const Object* wrapper) { return heap.cell(wrapper, Symbol()); }
  // As a cell holds it: with None as kStoredNone.
  Value stored(Value value);
  bool is_none(const Object* object) const {
    return object->type == &classes.none && object->kind != ObjectKind::kClass;
  }
  bool is_instance(const Object* object, PyClass& type);
  // `value` if it has a member. Else nothing for now, and a dummy if no other value ever comes.
  Value or_dummy(Value value);
  Value instantiate(const TypeExpr& type, Value self = {});
  // Null where the function has no annotation.
  const Signature* declared_signature(PyFunction& function);
  PyFunction& running() { return py(interpreter.context()->function); }

  // The union of `each` over the objects of `value`, of which the vague ones stand for themselves.
  template <typename Each>
  Value map(Value value, Each each) {
    if (const Object* only = value.only()) return only->is_vague() ? value : each(only);
    absl::InlinedVector<Value, 16> parts;
    for (const Object* object : value) parts.push_back(object->is_vague() ? object->value : each(object));
    return unite(parts);
  }
  Value unite(std::span<const Value> parts);
  // How many unrelated kinds of thing it holds, besides None and the unknown.
  size_t variety(Value value);
  // The unknown in place of a mixture of all kinds, which would only spread to wherever any of it can go.
  Value blurred(Value value) { return value.size() > kMaxVariety ? blur(value) : value; }
  // Without the unknown and the dummy.
  Value known(Value value) {
    return universe.filter(value, [](const Object* object) { return !object->is_vague(); });
  }
  // A cell of the running expression in the running context.
  Cell& site_cell(const void* detail = nullptr);
  // Dummy execution, as from outside the program.
  void speculate(const Object* closure, std::span<const Value> parameters);

  bool is_checking() const { return request.job == profile::Request::Job::kCheck; }

  const profile::Request& request;
  profile::Interpreter interpreter;
  profile::Universe& universe;
  profile::Heap& heap;
  Loader loader;
  Library library;
  profile::Solver solver;
  const KnownClasses classes;
  Value stored_none;
  const Object* other_keys;  // The key of a dict that stands for those of its keys that are not known.

  absl::flat_hash_set<Symbol> foreign_attributes;  // Of all lowered modules.
  absl::flat_hash_map<std::pair<const PyClass*, Symbol>, Member> members;
  absl::flat_hash_map<const Declaration*, Value> declared_values;
  const profile::Context* quiet_context = nullptr;  // Its faults are not the running expression's.
  uint32_t indirections = 0;                        // Calls through wrappers, which may form a cycle.
  CallGraph call_graph;
  bool is_call_doubtful = false;  // The running expression tries callees on arguments that may not be theirs.

 private:
  static constexpr size_t kMaxVariety = 8;

  Value blur(Value value);
  Value perform(const Expr& expr, std::span<const Value> operands);
  void adopt(Module& module, std::unique_ptr<LoweredModule> code);

  absl::flat_hash_map<const Module*, std::unique_ptr<LoweredModule>> lowered_;
  absl::flat_hash_map<std::tuple<const void*, const void*, const void*>, Cell*> site_cells_;
  absl::flat_hash_map<Value, size_t> varieties_;
};

}  // namespace vennet::python
