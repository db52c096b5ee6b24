#include "check/knowledge/library.h"

#include <gtest/gtest.h>

#include "base/input_error.h"

namespace vennet::check {
namespace {

std::string refusal_of(const std::string& text) {
  const std::vector<SignatureFile> files = {{"extra.sig", text}};
  try {
    const Library library(files);
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

TEST(Library, EveryBuiltInSignatureParses) {
  Library library({});
  EXPECT_NO_THROW(library.parse_all());
}

TEST(Library, AProjectsSignatureReplacesOurs) {
  const std::vector<SignatureFile> files = {{"extra.sig", "module List\r\nfirst/1: (term()) -> atom()\r\n"}};
  Library library(files);
  const Function* first = library.find(Symbol("Elixir.List"), {Symbol("first"), 1});
  ASSERT_NE(first, nullptr);
  EXPECT_EQ(first->written_signature->arrows.size(), 1U);
}

TEST(Library, AMistakeIsNamedWithItsPlace) {
  EXPECT_EQ(refusal_of("f/1: (a) -> a\n"), "extra.sig:1:1: a signature needs a `module Name` line above it");
  EXPECT_EQ(refusal_of("module M\nf: (a) -> a\n"), "extra.sig:2:1: expected name/arity, found `f`");
  EXPECT_EQ(refusal_of("module M\nf/2: (a) -> a\n"),
            "extra.sig:2:5: the signature does not have the arity of f/2");
}

}  // namespace
}  // namespace vennet::check
