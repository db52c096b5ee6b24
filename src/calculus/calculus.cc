#include "calculus/calculus.h"

#include <algorithm>

#include "calculus/checker.h"
#include "calculus/type_text.h"

namespace vennet::calculus {
namespace {

// About a second. Only types that double again and again come near it.
constexpr uint64_t kStepsPerEntry = 20'000'000;

uint32_t column_of(std::string_view place, std::string_view entry) {
  if (place.data() == nullptr) return 0;
  return 1 + std::count_if(entry.data(), place.data(), [](char byte) { return (byte & 0xC0) != 0x80; });
}

Answer run(Language language, std::string_view text, Derivation* record) {
  Arena arena;
  types::Engine engine;
  engine.begin_task(kStepsPerEntry);
  Checker checker(engine, arena, language, record);
  try {
    const Entry entry = language == Language::kPython ? parse_python(text, arena) : parse_funsub(text, arena);
    if (entry.term == nullptr)
      return {checker.is_subtype(*entry.subtype, *entry.supertype) ? "true" : "false"};
    const std::string type = print(checker.check(*entry.term), language, Unknowns::kLettered);
    return {language == Language::kPython ? type : "ok: " + type};
  } catch (const Rejection& rejection) {
    return {rejection.reason, true, column_of(rejection.place, text)};
  } catch (const types::OutOfBudget&) {
    return {"the types of this entry are too large to compare", true};
  }
}

}  // namespace

Answer answer(Language language, std::string_view entry) {
  return run(language, entry, nullptr);
}

std::string explain(Language language, std::string_view entry, Layout layout) {
  Derivation record;
  const Answer result = run(language, entry, &record);
  if (record.premises.empty()) return "no rule applies: " + result.text + "\n";
  return render(record.premises.front(), layout);
}

}  // namespace vennet::calculus
