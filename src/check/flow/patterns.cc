#include "check/flow/patterns.h"

#include <algorithm>

#include "check/flow/tests.h"

namespace vennet::check {
namespace {

using core::Expr;
using core::Form;
using core::SegmentType;

constexpr int64_t kBitsInByte = 8;
// A longer list pattern is typed by its start alone.
constexpr size_t kLongestExactPattern = 16;

std::optional<Accepted> scalar_type(const Expr& expr) {
  switch (expr.form) {
    case Form::kAtom:
      return Accepted{types::atom(expr.name)};
    case Form::kInteger:
      return Accepted{integer_type(expr.integer)};
    case Form::kBigInteger:
      return Accepted{known().integer, false};
    case Form::kFloat:
      return Accepted{known().floating, false};
    case Form::kString:
      return expr.name ? Accepted{types::string(expr.name)} : Accepted{known().binary, false};
    default:
      return std::nullopt;
  }
}

class PatternTyper {
 public:
  PatternTyper(Frame& frame, absl::FunctionRef<Type(size_t slot)> variable)
      : frame_(frame), engine_(frame.engine), variable_(variable) {}

  bool is_exact() const { return is_exact_; }

  Type type(const Expr& pattern) {
    switch (pattern.form) {
      case Form::kVariable:
        return variable_(pattern.integer);
      case Form::kWildcard:
        return known().term;
      case Form::kTuple:
        return engine_.tuple(types(pattern.operands));
      case Form::kList:
        return list(pattern.operands, known().empty_list);
      case Form::kCons:
        return list(pattern.operands.first(pattern.operands.size() - 1), type(*pattern.operands.back()));
      case Form::kMap:
        return map(pattern);
      case Form::kBinary:
        return binary(pattern);
      case Form::kMatch:
        return engine_.intersect(type(*pattern.operands[0]), type(*pattern.operands[1]));
      case Form::kException:
        return exception(pattern);
      case Form::kPin:
        return take(literal_type(frame_, *pattern.operands[0]));
      default:
        return take(scalar_type(pattern));
    }
  }

 private:
  Type take(const std::optional<Accepted>& accepted) {
    is_exact_ &= accepted && accepted->is_exact;
    return accepted ? accepted->type : known().term;
  }

  Types types(core::Exprs patterns) {
    Types all;
    for (const Expr* pattern : patterns) all.push_back(type(*pattern));
    return all;
  }

  Type list(core::Exprs elements, Type tail) {
    if (elements.size() > kLongestExactPattern) {
      is_exact_ = false;
      return list(elements.first(kLongestExactPattern), known().cons);
    }
    for (size_t index = elements.size(); index > 0; --index)
      tail = engine_.cons(type(*elements[index - 1]), tail);
    return tail;
  }

  Type map(const Expr& pattern) {
    if (pattern.operands.empty()) return known().map;
    types::MapShape shape{.domains = {{types::kAllKinds, known().term}}};
    for (size_t index = 0; index < pattern.operands.size(); index += 2) {
      const std::optional<Accepted> key = literal_type(frame_, *pattern.operands[index]);
      if (key && is_field_key(key->type) &&
          std::ranges::find(shape.fields, key->type, &types::Field::key) == shape.fields.end()) {
        shape.fields.push_back({key->type, type(*pattern.operands[index + 1])});
      } else {
        is_exact_ = false;
      }
    }
    // `%name{}` asks for an atom, which `%{__struct__: name}` does not.
    if (pattern.name) shape.fields[0].value = engine_.intersect(shape.fields[0].value, known().atom);
    return engine_.map(shape);
  }

  // Exact are the forms that take a binary apart byte by byte: <<>>, <<rest::binary>>, <<byte,
  // rest::binary>>.
  Type binary(const Expr& pattern) {
    const core::Exprs segments = pattern.operands;
    if (segments.empty()) return known().empty_string;
    const auto takes_all = [&](const Expr* segment, SegmentType type, int64_t size) {
      const Expr& content = *segment->operands[0];
      const bool is_free = content.form == Form::kWildcard ||
                           (content.form == Form::kVariable && variable_(content.integer) == known().term);
      return is_free && segment->operands.size() == 1 && segment->segment == type && segment->integer == size;
    };
    const bool ends_in_bytes = takes_all(segments.back(), SegmentType::kBinary, core::kWholeBytes);
    if (segments.size() == 1 && ends_in_bytes) return known().binary;
    if (segments.size() == 1 && takes_all(segments[0], SegmentType::kBits, core::kAnyBits))
      return known().bitstring;
    is_exact_ &=
        segments.size() == 2 && ends_in_bytes && takes_all(segments[0], SegmentType::kInteger, kBitsInByte);
    const bool needs_bits = std::ranges::any_of(segments, [](const Expr* segment) {
      return segment->integer > 0 || segment->segment == SegmentType::kCodePoint;
    });
    const Type all = binary_type(pattern);
    return needs_bits ? engine_.subtract(all, known().empty_string) : all;
  }

  Type exception(const Expr& pattern) {
    is_exact_ = false;
    Type names;
    for (const Expr* module : pattern.operands.subspan(1)) {
      // ErlangError stands for every error that is no exception, whichever it is turned into.
      if (module->form != Form::kAtom || module->name.text() == "Elixir.ErlangError")
        return known().exception;
      names = engine_.unite(names, types::atom(module->name));
    }
    return names.is_none() ? known().exception : map_with(engine_, known().struct_key, names);
  }

  Frame& frame_;
  Engine& engine_;
  absl::FunctionRef<Type(size_t)> variable_;
  bool is_exact_ = true;
};

bool binds(const Expr& pattern, size_t slot) {
  if (pattern.form == Form::kVariable) return static_cast<size_t>(pattern.integer) == slot;
  // A variable of a segment is left out: the type of a binary says nothing of its parts.
  if (pattern.form == Form::kPin || pattern.form == Form::kBinary) return false;
  return std::ranges::any_of(pattern.operands, [&](const Expr* operand) { return binds(*operand, slot); });
}

// Whether the patterns' types say all that `way` requires.
bool rests_on_patterns(Frame& frame, const core::Clause& clause, const Condition& way) {
  return way.is_exact && std::ranges::all_of(way.requirements, [&](const Requirement& requirement) {
           return std::ranges::any_of(
                      clause.patterns,
                      [&](const Expr* pattern) { return binds(*pattern, requirement.slot); }) ||
                  frame.engine.is_subtype(frame.environment[requirement.slot].value.type, requirement.type);
         });
}

// The union of two products is a product only if they differ in one position. Else the first is kept.
void add_sure(Engine& engine, Types& sure, const Types& more) {
  if (sure.empty()) {
    sure = more;
    return;
  }
  const auto [first, other] = std::mismatch(sure.begin(), sure.end(), more.begin());
  if (first != sure.end() && std::equal(first + 1, sure.end(), other + 1))
    *first = engine.unite(*first, *other);
}

}  // namespace

Head read_head(Frame& frame, const core::Clause& clause) {
  Engine& engine = frame.engine;
  Head head{.guards = given_guards(frame, clause), .possibly = Types(clause.patterns.size())};
  for (const Condition& way : head.guards) {
    const auto required = [&](size_t slot) { return way.required_of(slot); };
    PatternTyper typer(frame, required);
    Types columns;
    for (const Expr* pattern : clause.patterns) columns.push_back(typer.type(*pattern));
    const bool is_sure = typer.is_exact() && rests_on_patterns(frame, clause, way);
    for (size_t index = 0; index < columns.size(); ++index) {
      head.possibly[index] = engine.unite(head.possibly[index], columns[index]);
    }
    if (is_sure) add_sure(engine, head.surely, columns);
    if (!frame.is_strict) continue;
    const Type arguments = engine.tuple(columns);
    head.possible_arguments = engine.unite(head.possible_arguments, arguments);
    if (is_sure) head.sure_arguments = engine.unite(head.sure_arguments, arguments);
  }
  return head;
}

Type current_type(Frame& frame, const Expr& pattern) {
  const auto current = [&](size_t slot) { return frame.environment[slot].value.type; };
  return PatternTyper(frame, current).type(pattern);
}

Accepted pattern_type(Frame& frame, const Expr& pattern) {
  const auto anything = [](size_t) { return known().term; };
  PatternTyper typer(frame, anything);
  const Type type = typer.type(pattern);
  return {type, typer.is_exact()};
}

std::optional<Accepted> literal_type(Frame& frame, const Expr& expr) {
  switch (expr.form) {
    case Form::kPin:
      return literal_type(frame, *expr.operands[0]);
    case Form::kVariable: {
      const Value& value = frame.environment[expr.integer].value;
      // Only equality is known of an abstract value, and a constant may differ in another build.
      const bool is_plain = !types::has_variables(value.type) && !value.is_constant;
      return Accepted{is_plain ? value.type : types::of_kinds(types::kinds_of(value.type)),
                      is_plain && is_singleton(value.type)};
    }
    case Form::kList:
      return expr.operands.empty() ? Accepted{known().empty_list} : Accepted{known().cons, false};
    case Form::kMap:
      return expr.operands.empty() ? Accepted{known().empty_map} : Accepted{known().map, false};
    case Form::kTuple: {
      Types elements;
      bool is_exact = true;
      for (const Expr* operand : expr.operands) {
        const Accepted element = literal_type(frame, *operand).value_or(Accepted{known().term, false});
        elements.push_back(element.type);
        is_exact &= element.is_exact;
      }
      return Accepted{frame.engine.tuple(elements), is_exact};
    }
    default:
      return scalar_type(expr);
  }
}

Type binary_type(const Expr& binary) {
  int64_t bits = 0;
  for (const Expr* segment : binary.operands) {
    if (segment->integer == core::kAnyBits) return known().bitstring;
    if (segment->integer > 0) bits += segment->integer % kBitsInByte;
  }
  return bits % kBitsInByte == 0 ? known().binary : types::of_kinds(types::kBits);
}

}  // namespace vennet::check
