// Any bytes as an annotation and as a type. A type must print in every dialect, and read back as itself.

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "notation/elaborator.h"
#include "notation/parser.h"
#include "notation/printer.h"

namespace vennet::notation {
namespace {

constexpr uint64_t kSteps = 200'000;

class OneDefinition : public Scope {
 public:
  explicit OneDefinition(const TypeDefinition* definition) : definition_(definition) {}

  const TypeDefinition* find(Symbol /*module*/, Symbol name, size_t arity) const override {
    const bool fits =
        definition_ != nullptr && definition_->name == name && definition_->parameters.size() == arity;
    return fits ? definition_ : nullptr;
  }

 private:
  const TypeDefinition* definition_;
};

bool has_struct(std::string_view text) {
  return std::ranges::adjacent_find(
             text, [](char first, char second) { return first == '%' && second != '{'; }) != text.end();
}

void try_type(const TypeExpr& expr, const TypeDefinition* definition, Arena& arena) {
  const OneDefinition scope(definition);
  const Elaborator elaborator(scope);
  types::Engine engine;
  engine.begin_task(kSteps);
  const types::Type type = elaborator.elaborate(expr);
  print(engine, type, {.dialect = Dialect::kElixirSpec, .width = 40});
  print(engine, type, {.dialect = Dialect::kErlangSpec});
  if (!engine.is_empty(type)) print_example(engine, type);

  const std::string text = print(engine, type);
  std::string complaint;
  try {
    const types::Type again = elaborator.elaborate(*parse_type({.text = text}, arena));
    // What a struct's name stands for depends on its definition, and there is none here.
    if (has_struct(text) || elaborator.abandoned() > 0 || engine.is_equivalent(type, again)) return;
  } catch (const SyntaxError& error) {
    if (error.message.find("may nest") != std::string::npos) return;
    complaint = error.message;
  }
  std::fprintf(stderr, "does not read back: %s\n%s\n", text.c_str(), complaint.c_str());
  std::abort();
}

void try_text(std::string_view text, bool as_annotation) {
  Arena arena;
  try {
    if (!as_annotation) return try_type(*parse_type({.text = text}, arena), nullptr, arena);
    const Annotation annotation = parse_annotation({.text = text}, arena);
    if (const auto* definition = std::get_if<const TypeDefinition*>(&annotation))
      return try_type(*(*definition)->body, *definition, arena);
    for (const TypeExpr* arrow : std::get<const Signature*>(annotation)->arrows)
      try_type(*arrow, nullptr, arena);
  } catch (const SyntaxError&) {
  } catch (const types::OutOfBudget&) {
  }
}

}  // namespace
}  // namespace vennet::notation

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  for (const bool as_annotation : {false, true})
    vennet::notation::try_text({reinterpret_cast<const char*>(data), size}, as_annotation);
  return 0;
}
