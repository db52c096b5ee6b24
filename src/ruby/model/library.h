#pragma once

#include <map>

#include "ruby/model/world.h"

namespace vennet::ruby {

// Finds RBS files and enters their declarations in the World. Types are resolved later, on demand.
class Library {
 public:
  // Loads the core library. Throws InputError if the rbs gem is not to be found.
  explicit Library(World& world);

  // The signatures for `require feature`, from the standard library. False if none.
  bool require(std::string_view feature);
  // The project's sig/ and its rbs collection, and .rbs files among the inputs.
  void load_project(std::span<const std::string> roots);

  // Says that the file opens this top-level module. If it is named after it, as csv.rb is, it is that
  // library, whose signatures are then not loaded.
  void note_defined(Symbol module, std::string_view path);

  std::vector<std::string> problems;

 private:
  struct Unit {
    std::string text;
    std::vector<rbs::Declaration> declarations;
  };

  bool load_standard(const std::string& name);
  void load(const std::vector<std::string>& paths, bool is_library);
  void enter(std::span<Unit* const> units, bool is_library);
  void enter_names(const std::vector<rbs::Declaration>& declarations, Namespace& names);
  void enter_member(const rbs::Declaration& member, const Namespace& names);
  void enter_named(const rbs::Declaration& member, const Namespace& names);
  void enter_method(const rbs::Declaration& member, Module& owner, const Namespace& names);
  void enter_attribute(const rbs::Declaration& member, Module& owner, const Namespace& names);
  void enter_base(Module& module, const rbs::Type& base, const Namespace& names, rbs::Declaration::Kind kind);
  std::pair<Module*, Symbol> place_of(std::string_view name, const Namespace& names);

  World& world_;
  std::string gem_;
  bool is_loading_core_ = true;
  std::string_view loading_;
  std::map<std::string, bool> loaded_;  // Whether each library asked for exists.
  std::deque<Unit> units_;
  std::deque<Namespace> namespaces_;
  std::deque<TypeAlias> aliases_;
  std::deque<rbs::MethodType> accessors_;
  std::vector<std::pair<const rbs::Declaration*, const Namespace*>> pending_;
};

// The module that a name in RBS stands for, or null.
Module* find_declared_module(World& world, std::string_view name, const Namespace& names);
TypeAlias* find_type_alias(World& world, std::string_view name, const Namespace& names);

}  // namespace vennet::ruby
