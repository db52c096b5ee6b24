#pragma once

// Values as a person would write them, short of any language's spelling: containers of one class are
// merged, literals become their classes, huge unions fold to a superclass, and recursion is cut.

#include <vector>

#include "profile/heap.h"
#include "profile/language.h"

namespace vennet::profile {

struct Alternative;

struct Description {
  std::vector<Alternative> alternatives;  // By name. Without nil and the unknown.
  bool has_nil = false;
  bool has_unknown = false;

  // Nothing is known to arrive.
  bool empty() const;
  // The alternatives at all levels.
  size_t size() const;
};

struct Alternative {
  enum class Kind : uint8_t {
    kInstance,  // `type` with `arguments`.
    kBoolean,   // True, false or both. `object` is the one, where it stands beside other classes.
    kLiteral,   // `object`.
    kTuple,     // `type` with the elements `arguments`.
    kRecord,    // `type` with `keys` and the values `arguments`.
    kClassObject,
    kObject,     // `object`: a closure, or a special without a class.
    kRecursion,  // An enclosing description again, `levels` further out than the one that has this.
  };

  Kind kind = Kind::kInstance;
  Class* type = nullptr;
  const Object* object = nullptr;
  std::vector<Description> arguments;
  std::vector<const Object*> keys;
  size_t levels = 0;
};

struct DescriptionStyle {
  const Class* literal_class = nullptr;  // Its literals are kept, if few.
  const Class* tuple_class = nullptr;    // Its shaped sequences are tuples, if short and of one length.
  const Class* record_class = nullptr;   // Its shaped tables are records, if small and keyed alike.
  size_t max_depth = 4;                  // Of containers within containers.
  bool marks_recursion = false;          // Else recursion is cut with the unknown.
  // Whether a union may fold to this ancestor. Not to the root class, as a rule.
  bool (*may_fold_to)(const Class&) = nullptr;
};

// Call it once the analysis is over. A dummy counts as unknown, but within a container it gives way to
// evidence.
Description describe(Value value, const DescriptionStyle& style, Universe& universe, Language& language);

}  // namespace vennet::profile
