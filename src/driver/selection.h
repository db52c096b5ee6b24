#pragma once

#include <optional>
#include <string>
#include <vector>

#include "driver/signatures.h"

namespace vennet::driver {

// The modules and functions that a user names: `Shop.Cart`, `Shop.Cart.total`, `Shop.Cart.total/1`,
// `:lists.map/2` or `lists:map/2`. No name at all selects all that is checked.
class Selection {
 public:
  // The checker has run. Throws InputError for an unknown module or function.
  Selection(const BeamChecker& checker, const std::vector<std::string>& names);

  // Whether a word of the command line, which is no existing path, is meant as such a name.
  static bool looks_like_name(std::string_view word);

  std::vector<const core::Module*> modules() const;
  bool includes(const Signature& signature) const;
  std::vector<Signature> signatures(check::SignatureStyle style) const;

 private:
  struct Part {
    const core::Module* module = nullptr;
    std::string function;  // Empty for all.
    std::optional<uint32_t> arity;
  };

  Part resolve(std::string_view name) const;

  const BeamChecker& checker_;
  std::vector<Part> parts_;
};

}  // namespace vennet::driver
