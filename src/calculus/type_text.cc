#include "calculus/type_text.h"

#include <absl/container/flat_hash_map.h>
#include <fmt/format.h>

#include <algorithm>
#include <vector>

namespace vennet::calculus {
namespace {

using Form = TypeTree::Form;

// A short entry can have a type whose text doubles with each of its definitions.
constexpr size_t kLongestText = 1 << 20;
constexpr size_t kLetters = 26;

class Printer {
 public:
  Printer(Language language, Unknowns unknowns)
      : is_python_(language == Language::kPython), unknowns_(unknowns) {}

  std::string print(const TypeTree& type) {
    write(type, 0);
    if (has_quantifier_ && !free_.empty()) {
      // Now that the free variables are known, the bound ones can avoid their names.
      for (const Binder* binder : free_) names_.emplace_back(binder, binder->name);
      text_.clear();
      write(type, 0);
    }
    return text_;
  }

 private:
  void write(const TypeTree& given, size_t depth) {
    if (text_.size() > kLongestText) throw Rejection{{}, "the type is too long to print"};
    if (depth > kDeepestNesting) throw nested_too_deeply({});
    const TypeTree& type = resolve(given);
    switch (type.form) {
      case Form::kArrow:
        return write_arrow(type, depth);
      case Form::kRecord:
        return write_record(type, depth);
      case Form::kForall:
      case Form::kExists:
        return write_quantified(type, depth);
      default:
        text_ += name_of(type);
    }
  }

  std::string name_of(const TypeTree& type) {
    switch (type.form) {
      case Form::kInt:
        return is_python_ ? "int" : "Int";
      case Form::kBool:
        return is_python_ ? "bool" : "Bool";
      case Form::kUnit:
        return "Unit";
      case Form::kVariable:
        return name_of(type.binder);
      case Form::kUnknown:
        return unknowns_ == Unknowns::kNumbered ? fmt::format("τ{}", type.number) : letter_of(type);
      default:
        return "Top";
    }
  }

  std::string name_of(const Binder* binder) {
    const auto known =
        std::find_if(names_.rbegin(), names_.rend(), [&](const auto& name) { return name.first == binder; });
    if (known != names_.rend()) return known->second;
    if (std::ranges::find(free_, binder) == free_.end()) free_.push_back(binder);
    return std::string(binder->name);
  }

  std::string letter_of(const TypeTree& unknown) {
    const size_t index = letters_.try_emplace(&unknown, letters_.size()).first->second;
    const std::string letter(1, static_cast<char>('a' + index % kLetters));
    return index < kLetters ? letter : letter + std::to_string(index / kLetters);
  }

  // For a place where a type that reaches to the right would take in what follows.
  void write_closed(const TypeTree& type, size_t depth) {
    const Form form = resolve(type).form;
    const bool is_open =
        form == Form::kForall || form == Form::kExists || (is_python_ && form == Form::kArrow);
    if (is_open) text_ += '(';
    write(type, depth);
    if (is_open) text_ += ')';
  }

  void write_arrow(const TypeTree& arrow, size_t depth) {
    if (!is_python_) text_ += '(';
    write_closed(*arrow.parts[0], depth + 1);
    text_ += " -> ";
    write(*arrow.parts[1], depth + 1);
    if (!is_python_) text_ += ')';
  }

  void write_record(const TypeTree& record, size_t depth) {
    text_ += '{';
    for (size_t index = 0; index < record.parts.size(); ++index) {
      text_ += fmt::format("{} {}: ", index > 0 ? "," : "", record.labels[index].text());
      write(*record.parts[index], depth + 1);
    }
    text_ += record.parts.empty() ? "}" : " }";
  }

  void write_quantified(const TypeTree& type, size_t depth) {
    has_quantifier_ = true;
    std::string name(type.binder->name);
    for (const auto& [binder, taken] : names_) {
      if (taken == name) name += '\'';
    }
    text_ += (type.form == Form::kForall ? "forall " : "exists ") + name;
    if (type.binder->bound != &kTop) {
      text_ += " <: ";
      write_closed(*type.binder->bound, depth + 1);
    }
    text_ += ". ";
    names_.emplace_back(type.binder, name);
    write(*type.parts[0], depth + 1);
    names_.pop_back();
  }

  bool is_python_;
  Unknowns unknowns_;
  bool has_quantifier_ = false;
  std::string text_;
  std::vector<const Binder*> free_;
  std::vector<std::pair<const Binder*, std::string>> names_;
  absl::flat_hash_map<const TypeTree*, size_t> letters_;
};

}  // namespace

std::string print(const TypeTree& type, Language language, Unknowns unknowns) {
  return Printer(language, unknowns).print(type);
}

}  // namespace vennet::calculus
