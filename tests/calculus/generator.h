#pragma once

#include <memory>
#include <random>
#include <string>
#include <vector>

#include "calculus/calculus.h"

namespace vennet::test {

// Writes entries by the typing rules. With `slips`, it now and then writes a term of another type.
class TermGenerator {
 public:
  TermGenerator(calculus::Language language, unsigned seed, bool slips)
      : is_python_(language == calculus::Language::kPython), slips_(slips), random_(seed) {}

  // An entry whose type is the language's integer, if it has no slip.
  std::string entry();

 private:
  struct Type;
  using TypeRef = std::shared_ptr<const Type>;

  struct Type {
    enum class Form : uint8_t { kInt, kBool, kArrow, kRecord };

    Form form = Form::kInt;
    std::vector<TypeRef> parts;  // A record's fields are f0, f1 and so on.
  };

  size_t below(size_t count) { return random_() % count; }
  std::string fresh(std::string_view stem) { return std::string(stem) + std::to_string(names_++); }
  static TypeRef make(Type::Form form, std::vector<TypeRef> parts = {});
  static std::string text(const TypeRef& type);

  TypeRef any_type(int depth);
  // A subtype if `smaller`, else a supertype.
  TypeRef vary(const TypeRef& type, bool smaller);

  std::string term(TypeRef type, int depth);
  std::string term_with(const std::string& name, const TypeRef& bound, const TypeRef& type, int depth);
  std::string introduction(const TypeRef& type, int depth);
  std::string python_elimination(const TypeRef& type, int depth);
  std::string funsub_elimination(const TypeRef& type, int depth);

  bool is_python_;
  bool slips_;
  std::mt19937 random_;
  size_t names_ = 0;
  std::vector<std::pair<std::string, TypeRef>> scope_;
};

}  // namespace vennet::test
