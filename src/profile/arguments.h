#pragma once

// Matching arguments to parameters, for code and for declared signatures alike.

#include <string>

#include "profile/value.h"

namespace vennet::profile {

struct Expr;

enum class ParameterKind : uint8_t {
  kPositional,  // Required ones may follow optional ones and the rest, and are served first.
  kPositionalOrKeyword,
  kRest,
  kKeyword,
  kKeywordRest,
  kBlock,  // Takes Arguments::block, or else nil.
};

struct Parameter {
  Symbol name;
  ParameterKind kind = ParameterKind::kPositional;
  bool is_optional = false;
  uint32_t slot = 0;                    // In a Function.
  const Expr* default_value = nullptr;  // In a Function. It runs in the callee.
  const TypeExpr* type = nullptr;       // In a Signature; of each element, for the two kinds of rest.
};

struct Keyword {
  Symbol name;
  Value value;
};
using Keywords = absl::InlinedVector<Keyword, 2>;

// An empty Value is one that was not given.
struct Arguments {
  Value self;
  Values positional;
  Value rest;  // Any number of further positional arguments, each of this type.
  Keywords keywords;
  Value keyword_rest;  // Any further keywords, each of this type.
  Value block;

  bool has_keywords() const { return !keywords.empty() || !keyword_rest.empty(); }
};

struct Mismatch {
  enum class Kind : uint8_t {
    kNone,
    kTooFew,
    kTooMany,
    kMissingKeyword,
    kUnknownKeyword,
    kRepeatedKeyword,
    kMissingBlock,
    kWrongType,
  };

  Kind kind = Kind::kNone;
  Symbol name;  // Of the keyword or parameter.
  // For kWrongType: the part of an argument that no overload takes, and what the nearest one wants.
  Value rejected;
  const TypeExpr* expected = nullptr;
  bool is_certain = true;  // No call with these arguments fits.
  bool is_vague = false;   // The argument with that part has a vague one too.

  explicit operator bool() const { return kind != Kind::kNone; }
};

struct Binding {
  Values values;  // One for each parameter; empty for an omitted one, and for the two kinds of rest.
  // Those that came from Arguments::rest or keyword_rest, and so may be omitted as well, as a bit set.
  uint64_t uncertain = 0;
  Values extra;  // For the kRest parameter, as is Arguments::rest.
  Keywords extra_keywords;
  Mismatch mismatch;
};

class Universe;
Binding bind_arguments(Universe& universe, std::span<const Parameter> parameters, const Arguments& arguments);

bool takes_keywords(std::span<const Parameter> parameters);

// How many positional arguments they take: "2", "1 to 3" or "at least 1".
std::string describe_arity(std::span<const Parameter> parameters);

}  // namespace vennet::profile
