#include <fmt/format.h>

#include <algorithm>

#include "notation/elaborator.h"
#include "notation/spelling.h"
#include "types/store.h"

namespace vennet::notation {
namespace {

using namespace types;
using Texts = std::vector<std::string>;

class ExamplePrinter {
 public:
  ExamplePrinter(Engine& engine, Dialect dialect) : engine_(engine), dialect_(dialect) {}

  // `value` is the engine's example of some type.
  std::string print(Type value) const {
    if (const auto name = as_atom(value)) return print_atom(*name, dialect_);
    if (const auto text = as_string(value)) return print_string(text->text(), dialect_);
    switch (first_kind(kinds_of(value))) {
      case kInteger: {
        const IntegerBounds bounds = integer_bounds(value);
        return std::to_string(bounds.least.value_or(bounds.greatest.value_or(0)));
      }
      case kFloat:
        return "1.5";
      case kBits:
        return is_erlang() ? "<<1:1>>" : "<<1::1>>";
      case kPid:
        return "self()";
      case kPort:
        return is_erlang() ? "hd(erlang:ports())" : "hd(Port.list())";
      case kReference:
        return "make_ref()";
      case kEmptyList:
        return "[]";
      case kCons:
        return list(value);
      case kTuple:
        return fmt::format("{{{}}}", fmt::join(print_all(engine_.tuples(value).front().elements), ", "));
      case kMap:
        return map(value);
      case kFunction:
        return function(value);
      case kInstance:
        return fmt::format("an instance of {}", class_name(value));
      default:
        return "none()";
    }
  }

 private:
  bool is_erlang() const { return dialect_ == Dialect::kErlangSpec; }

  std::string_view class_name(Type value) const {
    const Symbol name = engine_.instances(value).front().name;
    return name ? name.text() : "a class";
  }

  Texts print_all(TypeSpan values) const {
    Texts texts;
    for (const Type value : values) texts.push_back(print(value));
    return texts;
  }

  std::string list(Type value) const {
    Texts elements;
    for (; kinds_of(value) == kCons; value = engine_.tail(value))
      elements.push_back(print(engine_.head(value)));
    const std::string end = kinds_of(value) == kEmptyList ? "" : " | " + print(value);
    return fmt::format("[{}{}]", fmt::join(elements, ", "), end);
  }

  std::string map(Type value) const {
    const MapShape shape = engine_.maps(value).front();
    std::string struct_name;
    Texts arrows;
    Texts keywords;
    for (const Field& field : shape.fields) {
      if (field.key == row_key() || field.optional) continue;
      const std::optional<Symbol> key = is_erlang() ? std::nullopt : as_atom(field.key);
      if (key && field.key == struct_key() && is_module_alias(as_atom(field.value).value_or(Symbol()))) {
        struct_name = print(field.value);
      } else if (key) {
        keywords.push_back(fmt::format("{} {}", print_key(*key), print(field.value)));
      } else {
        arrows.push_back(fmt::format("{} => {}", print(field.key), print(field.value)));
      }
    }
    for (const KeyDomain& domain : shape.domains) {
      arrows.push_back(fmt::format("{} => {}", print(engine_.example(of_kinds(domain.keys))),
                                   print(engine_.example(domain.value))));
    }
    std::ranges::sort(arrows);
    std::ranges::sort(keywords);
    arrows.insert(arrows.end(), keywords.begin(), keywords.end());
    return fmt::format("{}{}{{{}}}", is_erlang() ? "#" : "%", struct_name, fmt::join(arrows, ", "));
  }

  std::string function(Type value) const {
    size_t arity = 0;
    while (engine_.arrows(value, arity).empty()) ++arity;
    Type result = term();
    for (const auto alternatives = engine_.arrows(value, arity); const Arrow& arrow : alternatives.front()) {
      if (engine_.overlaps(result, arrow.result)) result = engine_.intersect(result, arrow.result);
    }
    const std::string parameters = fmt::format("{}", fmt::join(Texts(arity, "_"), ", "));
    // A result that is a function again might be so for ever.
    const Type plain = engine_.example(engine_.restrict(result, kScalarKinds));
    const std::string body = !plain.is_none() ? print(plain) : "...";
    if (is_erlang()) return fmt::format("fun({}) -> {} end", parameters, body);
    return fmt::format("fn {}{}-> {} end", parameters, arity == 0 ? "" : " ", body);
  }

  Engine& engine_;
  Dialect dialect_;
};

}  // namespace

std::string print_example(Engine& engine, Type type, Dialect dialect) {
  return ExamplePrinter(engine, dialect).print(engine.example(type));
}

}  // namespace vennet::notation
