#pragma once

#include <map>
#include <optional>
#include <string>

#include "syntax/tree.h"

namespace vennet::ruby {

// A syntax tree of Ruby, with the text that it views. That text is rewritten where the grammar is slow or
// wrong, but all code keeps its line and column.
class Parsed {
 public:
  // Throws InputError, which names `file`.
  Parsed(std::string text, std::string_view file);
  Parsed(const Parsed&) = delete;

  std::string_view text() const { return text_; }
  syntax::Node root() const { return tree_->root(); }

  // Where the method that starts on `line` failed to parse. Its parameters and body are then left out.
  std::optional<Position> fault_in_method(uint32_t line) const;

 private:
  void parse(std::string_view file);
  void empty_broken_methods(std::string_view file);

  std::string text_;
  std::optional<syntax::Tree> tree_;
  std::map<uint32_t, Position> faults_;
};

}  // namespace vennet::ruby
