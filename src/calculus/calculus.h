#pragma once

// Two small typed languages, FunSub and a fragment of Python, over one checker. docs/calculi.md teaches them.

#include <cstdint>
#include <string>
#include <string_view>

namespace vennet::calculus {

enum class Language : uint8_t { kFunSub, kPython };

struct Answer {
  std::string text;  // The verdict, or the reason for a rejection.
  bool rejected = false;
  uint32_t column = 0;  // Of the cause of a rejection, from 1. Zero if it has no one place.
};

// Entries are independent of each other.
Answer answer(Language language, std::string_view entry);

enum class Layout : uint8_t { kTree, kLatex };

// The derivation behind the answer, as far as the premise that failed. Whole lines.
std::string explain(Language language, std::string_view entry, Layout layout);

}  // namespace vennet::calculus
