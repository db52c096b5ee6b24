#pragma once

#include <gtest/gtest.h>

#include <string>

#include "notation/elaborator.h"
#include "notation/parser.h"
#include "notation/printer.h"

namespace vennet::test {

// An engine, and the way from text to its types and back.
class TypesTest : public testing::Test, private notation::Scope {
 protected:
  types::Type type(const std::string& text) {
    try {
      const size_t abandoned = elaborator_.abandoned();
      const types::Type result = elaborator_.elaborate(*notation::parse_type({.text = text}, arena_));
      if (elaborator_.abandoned() > abandoned) throw types::OutOfBudget();
      return result;
    } catch (const notation::SyntaxError& error) {
      throw std::runtime_error(error.message + " in " + text);
    }
  }

  std::string show(types::Type type) { return notation::print(engine, type); }

  types::Engine engine;

 private:
  const notation::TypeDefinition* find(Symbol, Symbol, size_t) const override { return nullptr; }

  Arena arena_;
  notation::Elaborator elaborator_{*this};
};

}  // namespace vennet::test
