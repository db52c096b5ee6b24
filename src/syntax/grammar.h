#pragma once

#include <cstdint>
#include <string_view>

struct TSLanguage;

namespace vennet::syntax {

using Kind = uint16_t;   // Zero is the kind of the absent node.
using Field = uint16_t;  // Zero is no field.

// A tree-sitter grammar. Look its names up once, and compare the numbers from then on.
// A name that the grammar lacks is a mistake in vennet, and throws std::logic_error.
class Grammar {
 public:
  static Grammar python();
  static Grammar ruby();

  Kind kind(std::string_view name) const;
  // The kind of a keyword or a punctuation mark.
  Kind token(std::string_view text) const;
  Field field(std::string_view name) const;

  std::string_view kind_name(Kind kind) const;
  std::string_view field_name(Field field) const;
  // Every kind is below this, apart from that of error nodes.
  uint32_t kind_count() const;
  const TSLanguage* language() const { return language_; }

 private:
  explicit Grammar(const TSLanguage* language) : language_(language) {}

  const TSLanguage* language_;
};

}  // namespace vennet::syntax
