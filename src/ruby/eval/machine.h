#pragma once

#include <absl/container/node_hash_map.h>

#include <set>

#include "profile/description.h"
#include "profile/interpreter.h"
#include "profile/solver.h"
#include "ruby/model/resolver.h"
#include "ruby/source.h"

namespace vennet::ruby {

using profile::Arguments;
using profile::Object;
using profile::ObjectKind;
using profile::Value;
using profile::Values;

// Object::tag of Ruby's special objects.
enum Special : uint16_t {
  kLooseNil = 1,  // A nil out of the heap or a library. It is printed, but nothing is reported of it.
  kImplicitNil,
  kSymbolProc,   // `&:text`
  kBoundMethod,  // The method `text` of the Object in the first part.
  kComposed,     // Calls the Object in the first part, and gives its result to that in the second.
  kPrefixed,     // A String or a Symbol that starts with `text`.
  kCollector,    // A block that writes what it is given to the Cell in the first part.
  kProbe,        // An unknown block of the Code in the first part.
};

// A longer literal or splat is a list, and its elements are not told apart.
inline constexpr size_t kMaxTupleLength = 16;

// Aliases, delegations and `send`s within one call. It ends a cycle of them.
inline constexpr uint32_t kMaxIndirections = 12;

inline Arguments with_self(Arguments arguments, Value self) {
  arguments.self = self;
  return arguments;
}

// One receiver of a call.
struct Invocation {
  const Object* receiver;
  Symbol name;
  const Arguments& arguments;
};

// Ruby's object model, for the profiler.
class Machine final : public profile::Language {
 public:
  // While one lives that `is_quiet`, the running expression gets no reports.
  class Quiet {
   public:
    Quiet(Machine& machine, bool is_quiet) : depth_(machine.quiet_depth_), step_(is_quiet ? 1 : 0) {
      depth_ += step_;
    }
    ~Quiet() { depth_ -= step_; }

   private:
    uint32_t& depth_;
    uint32_t step_;
  };

  // Call it once the core library is loaded.
  void start();

  // machine.cc
  Value constant(const profile::Expr& expr) override;
  Value evaluate(const profile::Expr& expr, std::span<const Value> operands) override;
  void complete(profile::Class& type) override;
  Module* class_of(const Object* object) override;
  bool is_callable(const Object* object) override;
  bool has_member(profile::Class& type, Symbol name) override {
    return world.find_method(as_module(type), name) != nullptr;
  }
  bool conforms(const Object* object, profile::Class& protocol, Values* arguments) override;
  bool is_promoted(const Object* object, profile::Class& type) override;
  void run_file(SourceFile& file);
  // From now on, what is missing is not about to be defined.
  void end_loading();
  // From now on, no more evidence is to be expected. Code that has asked runs again.
  void end_evidence() { heap.write(settled_, builtins.yes); }
  bool has_settled() { return !heap.watch(settled_).empty(); }
  Value instance(Module& type) { return universe.instance(type)->value; }
  Value boolean() const { return boolean_; }
  Value loose_nil() const { return loose_nil_; }
  bool is_nil(const Object* object) const {
    return object->type == core.nil && object->kind != ObjectKind::kClass;
  }
  Value without_nil(Value value);
  // As the heap keeps it.
  Value loosen(Value value);
  // Nothing for now, and a dummy once all else has settled.
  Value wait();
  // The unknown, or a dummy where only dummy execution gets. It is counted under `cause`.
  Value give_up(std::string_view cause);
  Code& running_code() const { return static_cast<Code&>(*interpreter.context()->function); }

  // variables.cc
  Value read_variable(Value self, Symbol name);
  void write_variable(Value self, Symbol name, Value value, Module& writer);
  // Whether the code expects to find the instance variable unset.
  bool may_be_unset(Module& type, Symbol name);
  Value read_constant(Constant& constant);
  Value constant_within(Value scopes, Symbol name);
  void write_constant(Module& owner, Symbol name, Value value);

  // sends.cc
  Value send(Symbol name, const Arguments& arguments);
  // The same, with no reports.
  Value send_quietly(Symbol name, const Arguments& arguments);
  // For a name that is a value, which may lead back to the same call.
  Value send_indirectly(Symbol name, const Arguments& arguments);
  Value invoke(Method& method, Symbol name, const Arguments& arguments);
  Value construct(Module& type, const Arguments& arguments);

  // blocks.cc
  Value call_value(Value callable, const Arguments& arguments) override;
  // For the enclosing method's signature.
  void note_yield(const Arguments& arguments, Value result);
  // Whether the running expression calls the enclosing method's `&block`.
  bool is_own_block_call() const;
  void call_with_vague(Value block, Value vague);
  Value collector(profile::Cell& cell);
  // The block that dummy execution gives the method, to see what it is called with.
  Value probe(Code& method);
  // Calls blocks with Arguments::self as their `self`.
  Value call_as_method(Value callable, const Arguments& arguments);
  // With keywords made a positional Hash, as a callee without keywords gets them.
  Arguments keywords_to_hash(const Arguments& arguments);

  // collections.cc
  bool is_array(const Object* object) const {
    return object->contents != nullptr && object->type == core.array;
  }
  bool is_hash(const Object* object) const {
    return object->contents != nullptr && object->type == core.hash;
  }
  Value array_of(Value elements, const void* detail = nullptr);
  // The elements of Arrays or the values of Hashes, once the analysis is over.
  Value last_argument(Value containers);
  // What a splat spreads.
  Value splat_elements(Value value);
  Value element(Value value, Place place);
  // The nil of a look-up that may miss. It is printed only if the look-up is all that the running method
  // does.
  Value missing_element();
  // The cell of a shaped Array that a literal index names, or null.
  profile::Cell* position_of(const Object* array, Value index);
  Value deconstruct(Value value);
  Value lookup(const Object* hash, Value keys);
  void store(const Object* hash, Value keys, Value value);
  void merge_into(const Object* hash, Value others);
  // The fields of its Struct or Data, if it is one.
  const Scope* record_of(const Object* object);

  // narrowing.cc
  profile::Split split(const profile::Expr& expr, std::span<const Value> operands) override;
  profile::Split split_by_pattern(Value subject, Value patterns);

  // reports.cc
  Value returned(const profile::Function& function, const profile::Expr& expr, Value value) override;
  void reveal(Value value);
  Value definite(Value value);

  profile::Interpreter interpreter{*this};
  profile::Universe& universe = interpreter.universe();
  profile::Heap& heap = interpreter.heap();
  profile::Solver solver{interpreter, *this};
  World world{heap};
  Resolver resolver{world, universe, builtins, loose_nil_};
  struct Core {
    Module *nil, *array, *hash, *string, *symbol, *integer, *floating, *numeric, *proc, *range, *regexp,
        *enumerable, *comparable, *exception, *type;
  } core{};
  // Those that hot paths need.
  struct Names {
    Symbol each{"each"}, to_a{"to_a"}, to_ary{"to_ary"}, case_equals{"==="}, default_value{"default"},
        default_block{"default_proc"};
  } names;
  // Whether a dummy is taken for what its use suggests. That serves signatures, and must not cause reports.
  bool guesses = false;
  bool reports = false;
  // From now on, methods run on guessed arguments.
  bool is_guessing = false;
  // Code from strings. It grows while code runs.
  std::deque<SourceFile> evaluated;

  struct Revealed {
    const Code* code = nullptr;
    Value value;
  };
  absl::flat_hash_map<const profile::Expr*, Revealed> revealed;
  // The Speller's own.
  absl::node_hash_map<std::pair<Value, bool>, profile::Description> descriptions;
  std::set<std::string_view> named_libraries;

 private:
  using Expr = profile::Expr;

  // machine.cc
  Value dispatch(const Expr& expr, std::span<const Value> operands);
  bool has_members(Module& type, profile::Class& protocol);
  void observe(const Object* object, Symbol name, const profile::Signature& signature,
               profile::TypeBindings& bindings);
  Value interpolate(const Expr& expr, std::span<const Value> parts);
  Value run_class_body(const Expr& expr, Value body);
  Value define_method(const Expr& expr, Value owners);
  Value rescued(Value classes);
  Value declared_value(DeclaredType type, Value self = {});

  // variables.cc
  Value get_variable(const Expr& expr, Value self);
  Value set_variable(const Expr& expr, Value self, Value value);
  profile::Cell& class_variable(Symbol name);
  const DeclaredType* declared_variable(Module& type, Symbol name);
  Value get_constant(const Expr& expr, std::span<const Value> operands);
  Value set_constant(const Expr& expr, std::span<const Value> operands);
  Value missing_constant(Symbol name);
  bool is_setting_up(const Object* object) const;

  // evaluation.cc
  Value evaluate_string(const Expr& expr, std::span<const Value> operands);
  bool evaluate_text(Module& module, std::string text);

  // sends.cc
  Value send_super(const Arguments& arguments);
  void call_protocol(const Module& mixin, const Arguments& arguments);
  Value invoke_code(Method& method, const Arguments& arguments);
  Value invoke_one(Method& method, Symbol name, const Arguments& arguments);
  Value invoke_declared(Method& method, Symbol name, const Arguments& arguments);
  Value delegation_target(const Method& method, Value self);
  Value initialise_fields(const Scope& record, const Arguments& arguments);

  // missing.cc
  Value send_to_vague(Symbol name, const Arguments& arguments, const Object* receiver);
  std::optional<Value> send_elsewhere(const Object* receiver, Symbol name, const Arguments& arguments);
  bool is_unknown_macro(const Object* receiver, Symbol name, const Arguments& arguments);
  std::optional<Value> conventional_result(Symbol name);

  // blocks.cc
  Arguments arguments_of(const Expr& expr, std::span<const Value> operands);
  void spread(Value value, Arguments& arguments);
  void spread_keywords(Value value, Arguments& arguments);
  Value to_block(Value value);
  Value yield(Value block, const Arguments& arguments);
  Value call_closure(const Object* closure, const Arguments& arguments);
  Value call_special(const Object* callable, const Arguments& arguments);
  Arguments fit_to_block(const Code& code, const Arguments& arguments);

  // collections.cc
  Value make_array(const Expr& expr, std::span<const Value> operands);
  Value make_hash(const Expr& expr, std::span<const Value> operands);
  Value make_range(Value first, Value last);
  Value elements(Value value, Place place);
  Value pattern_key(Value value, Symbol key);

  // narrowing.cc
  profile::Split split_by_class(Value subject, Module& type, bool is_exact);
  profile::Split split_by_object(Value subject, const Object* pattern);
  profile::Split split_by_method(Value subject, Value asked);
  profile::Split split_by_length(Value subject, Place place);
  profile::Split split_by_key(Value subject, const Object* key);
  profile::Split split_by_tag(Value subject, const Object* key, const Object* tag);
  bool is_inexact(const Object* object);

  // reports.cc
  bool is_reporting();
  bool has_unknown_self() const;
  bool is_hook(Symbol name);
  bool may_have(const Object* receiver, Symbol name);

  void report_missing(Symbol name, Value receivers, Value missing);
  void report_mismatch(const Method& method, Symbol name, const profile::Mismatch& mismatch,
                       const Arguments& arguments);
  void check_assignment(Symbol name, DeclaredType type, Value value);
  void check_fields(const Scope& record, const Arguments& arguments);
  void check_visibility(const Method& method);
  void report_lambda(const Code& code, const Arguments& arguments, profile::Mismatch::Kind kind);
  std::optional<std::string_view> nearest_method(Module& type, Symbol name);
  bool is_misspelt(Module& type, Symbol name);

  Value loose_nil_;
  Value boolean_;
  profile::Cell& loaded_ = heap.make_cell();
  profile::Cell& settled_ = heap.make_cell();
  uint32_t quiet_depth_ = 0;
  uint32_t indirection_depth_ = 0;
  absl::flat_hash_set<const profile::Cell*> witnessed_;  // The instance variables that real calls have set.
  absl::flat_hash_map<const Expr*, Constant*> constants_;
  absl::flat_hash_map<std::pair<const Module*, const profile::Class*>, bool> conformances_;
  absl::flat_hash_map<std::pair<const Module*, std::string>, bool> evaluations_;  // Whether each text parsed.
  absl::flat_hash_map<const Annotation*, const Namespace*> annotation_names_;
};

// Attaches the natives to the methods of the core library.
void install_natives(World& world);

}  // namespace vennet::ruby
