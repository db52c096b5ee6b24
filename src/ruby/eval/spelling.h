#pragma once

#include <string>
#include <vector>

#include "profile/description.h"
#include "ruby/eval/machine.h"

namespace vennet::ruby {

// Spells values as RBS types.
class Speller {
 public:
  // `nesting` has the modules whose declarations enclose the text, outermost first. With `makes_aliases`,
  // long unions and recursive data get names, which take_aliases declares.
  explicit Speller(Machine& machine, std::vector<Module*> nesting = {}, bool makes_aliases = false)
      : machine_(machine), nesting_(std::move(nesting)), makes_aliases_(makes_aliases) {}

  // `subject` is what has the type, to name an alias after.
  std::string type(Value value, std::string_view subject = {});
  // The same where a bare union would be misread, as after `->`.
  std::string operand(Value value, std::string_view subject = {});
  std::string declared(const profile::TypeExpr& type);
  // With `::` in front where a nearer constant would hide it.
  std::string name(const Module& module) const;
  // The name, with the type arguments that the instances of `heir` have for it.
  std::string ancestor(Module& module, Module& heir);
  // `(A, B) -> C` of a block or a proc.
  std::string function(const profile::Function& function);

  std::vector<std::string> take_aliases() { return std::exchange(declarations_, {}); }

 private:
  struct Text {
    std::string text;
    bool is_compound = false;
  };

  Text spell(Value value, std::string_view subject);
  const profile::Description& description_of(Value value);
  Text spell(const profile::Description& description);
  std::string spell(const profile::Alternative& alternative);
  std::string list(const std::vector<profile::Description>& descriptions);
  std::string fresh_alias();

  Machine& machine_;
  std::vector<Module*> nesting_;
  bool makes_aliases_;
  std::string subject_;
  std::vector<std::string> open_;  // For each description being spelt: its alias, once something needs it.
  absl::flat_hash_map<std::string, std::string> aliases_;   // By the union that they name.
  absl::flat_hash_map<std::string, size_t> alias_numbers_;  // The last tried, by stem.
  absl::flat_hash_map<Value, Text> texts_;
  std::vector<std::string> declarations_;
  size_t function_depth_ = 0;
};

// Whether RBS takes it without quotes, as the name of a parameter or a keyword.
bool is_identifier(std::string_view name);

}  // namespace vennet::ruby
