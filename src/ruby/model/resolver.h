#pragma once

#include "profile/language.h"
#include "ruby/model/world.h"

namespace vennet::ruby {

// Turns RBS syntax into the profiler's declared types, when they are first needed.
class Resolver {
 public:
  Resolver(World& world, profile::Universe& universe, const profile::Builtins& builtins,
           const profile::Value& loose_nil)
      : world_(world), universe_(universe), builtins_(builtins), loose_nil_(loose_nil) {}

  const profile::TypeExpr& type(DeclaredType declared);
  std::span<const profile::Signature* const> signatures(Method& method);

 private:
  struct Where {
    const Namespace* names = nullptr;
    std::span<const rbs::TypeParameter> variables;
    bool on_singleton = false;
  };

  std::span<const rbs::MethodType> syntax_of(const DeclaredOverload& overload);
  const profile::TypeExpr* resolve(const rbs::Type& type, const Where& where);
  const profile::TypeExpr* keyword(std::string_view name, const Where& where);
  const profile::TypeExpr* variable(std::string_view name, const Where& where);
  const profile::TypeExpr* named(const rbs::Type& type, const Where& where);
  const profile::Alias* alias(TypeAlias& alias);
  const profile::Signature* signature(const rbs::MethodType& type, const Where& where);
  std::vector<const profile::TypeExpr*> resolve_all(const std::vector<rbs::Type>& types, const Where& where);
  const profile::TypeExpr* make(profile::TypeExpr type) { return &types_.emplace_back(std::move(type)); }
  const profile::TypeExpr* value(profile::Value value) {
    return make({.kind = profile::TypeExpr::Kind::kValue, .value = value});
  }

  World& world_;
  profile::Universe& universe_;
  const profile::Builtins& builtins_;
  const profile::Value& loose_nil_;
  absl::flat_hash_map<const rbs::Type*, const profile::TypeExpr*> resolved_;
  std::vector<std::vector<rbs::MethodType>> parsed_;
  std::deque<profile::TypeExpr> types_;
  std::deque<profile::Signature> signatures_;
};

}  // namespace vennet::ruby
