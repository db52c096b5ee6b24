#include "syntax/grammar.h"

#include <tree_sitter/api.h>

#include <stdexcept>
#include <string>

extern "C" const TSLanguage* tree_sitter_python();
extern "C" const TSLanguage* tree_sitter_ruby();

namespace vennet::syntax {
namespace {

uint16_t known(uint16_t id, std::string_view name) {
  if (id == 0) throw std::logic_error("the grammar has no " + std::string(name));
  return id;
}

}  // namespace

Grammar Grammar::python() {
  return Grammar(tree_sitter_python());
}

Grammar Grammar::ruby() {
  return Grammar(tree_sitter_ruby());
}

Kind Grammar::kind(std::string_view name) const {
  return known(ts_language_symbol_for_name(language_, name.data(), name.size(), true), name);
}

Kind Grammar::token(std::string_view text) const {
  return known(ts_language_symbol_for_name(language_, text.data(), text.size(), false), text);
}

Field Grammar::field(std::string_view name) const {
  return known(ts_language_field_id_for_name(language_, name.data(), name.size()), name);
}

std::string_view Grammar::kind_name(Kind kind) const {
  return ts_language_symbol_name(language_, kind);
}

std::string_view Grammar::field_name(Field field) const {
  return ts_language_field_name_for_id(language_, field);
}

uint32_t Grammar::kind_count() const {
  return ts_language_symbol_count(language_);
}

}  // namespace vennet::syntax
