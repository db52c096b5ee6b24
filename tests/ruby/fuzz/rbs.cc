// The same bytes as an RBS file, and as each kind of inline annotation.

#include <cstdint>

#include "ruby/rbs/parser.h"

namespace {

template <typename Parse>
void attempt(Parse parse, std::string_view text) {
  try {
    parse(text);
  } catch (const vennet::ruby::rbs::SyntaxError&) {
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace vennet::ruby::rbs;
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  attempt(parse_declarations, text);
  attempt(parse_overloads, text);
  attempt(parse_type, text);
  return 0;
}
