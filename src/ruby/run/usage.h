#pragma once

#include "profile/guesser.h"
#include "ruby/eval/machine.h"

namespace vennet::ruby {

// What a parameter that no call gives evidence of is meant to take, going by how its method uses it.
class Usage {
 public:
  // It goes by what the methods of the files have been given up to now.
  Usage(Machine& machine, std::span<SourceFile* const> files);

  // Empty where the use does not settle it.
  Value expected(const Code& code, size_t index);

 private:
  std::vector<Value> hints_for(const Code& code, size_t index);
  void add_relatives(const Code& code, size_t index, std::vector<Value>& hints);
  Value from_hook(const Code& code, size_t index);
  Value from_methods(std::span<const Symbol> names);

  Machine& machine_;
  World& world_;
  profile::Guesser guesser_;
};

}  // namespace vennet::ruby
