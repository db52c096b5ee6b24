#pragma once

// RBS as it is written. Names are not resolved, and all text is a view of the source.

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "profile/arguments.h"

namespace vennet::ruby::rbs {

struct MethodType;

struct Type {
  enum class Kind : uint8_t {
    kName,  // A class, interface, alias, variable or keyword such as `void`, with `arguments`.
    kSingleton,
    kSymbol,  // These three are literals, spelt `name`, without colon or quotes.
    kString,
    kInteger,
    kUnion,
    kIntersection,
    kOptional,
    kTuple,
    kRecord,  // Keys and values in turn.
    kProc,
  };

  Kind kind = Kind::kName;
  std::string_view name;
  std::vector<Type> arguments;
  std::shared_ptr<MethodType> proc;
};

struct TypeParameter {
  std::string_view name;
  std::vector<Type> bound;  // None or one.
};

struct Parameter {
  profile::ParameterKind kind = profile::ParameterKind::kPositional;
  bool is_optional = false;
  std::string_view name;
  Type type;  // A kProc, for a block.
};

struct MethodType {
  std::vector<TypeParameter> type_parameters;
  std::vector<Parameter> parameters;
  Type result;
  std::vector<Type> self;  // None or one: what `self` is in a block.
  std::string_view text;
  bool implies_nil = false;  // %a{implicitly-returns-nil}
};

struct Declaration {
  enum class Kind : uint8_t {
    kClass,
    kModule,
    kInterface,
    kModuleAlias,  // `class A = B`
    kUse,          // `name` stands for `target` in this file; "*" for all within it.
    kTypeAlias,
    kConstant,
    kGlobal,
    kMethod,
    kAttribute,
    kVariable,
    kAlias,
    kInclude,
    kExtend,
    kPrepend,
  };

  Kind kind = Kind::kClass;
  std::string_view name;
  std::string_view target;  // Of either kind of alias of a name.
  uint32_t line = 0;
  bool on_instance = true;
  bool on_singleton = false;
  bool reads = false;  // Of an attribute.
  bool writes = false;
  bool extends_overloads = false;  // It ends in `...`.
  std::vector<std::string_view> annotations;
  std::vector<TypeParameter> type_parameters;
  std::string_view type_parameters_text;
  // The superclass, or the self types of a module; else the one type that is declared or mixed in.
  std::vector<Type> types;
  std::vector<MethodType> overloads;
  std::string_view unparsed;  // The text of the overloads instead, where they were skimmed.
  std::vector<Declaration> members;
};

}  // namespace vennet::ruby::rbs
