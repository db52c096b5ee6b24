#pragma once

#include "ruby/eval/spelling.h"

namespace vennet::ruby {

struct Declarations {
  std::string text;                  // RBS.
  std::vector<std::string> records;  // One JSON object for each method.
};

// Writes the RBS of one file after another. What RBS may say only once of a class that several files open,
// it says in the first.
class DeclarationWriter {
 public:
  DeclarationWriter(Machine& machine, bool makes_records)
      : machine_(machine), world_(machine.world), makes_records_(makes_records) {}

  Declarations write(const SourceFile& file);

 private:
  using Lines = std::vector<std::string>;
  // The class or module whose members are being written.
  struct Body {
    Module& module;
    std::vector<Module*> nesting;
    Speller speller;
    Lines lines;
    bool is_private = false;  // The section that `lines` end in.
  };

  void write_module(const Scope& scope, Body& outer);
  void write_placeholders(Module& module, Lines& lines);
  std::string heading(Module& module, const Scope* scope, Body& outer);
  void write_shared(Body& body);
  void write_variables(Module& owner, Body& body);
  void write_fields(const Scope& record, Body& body);
  void write_items(const Scope& scope, Body& body, Body& members);
  void write_mixin(const Scope& scope, const Item& item, Body& body);
  void write_constant(const Scope& scope, const Item& item, Body& body);
  void write_method(Method& method, Body& body);
  static void open_section(const Method& method, Body& body);
  bool write_attribute(Method& method, Body& body);
  bool write_alias(const Method& method, Body& body);
  std::vector<std::string> overloads_of(Method& method, Body& body, size_t depth = 0);
  void write_foreign(Method& method);
  Value variable_of(Module& owner, Symbol name);
  static void close(const std::string& heading, Body& body, Lines& lines);

  Machine& machine_;
  World& world_;
  bool makes_records_;
  const SourceFile* file_ = nullptr;
  Lines records_;
  Lines foreign_;  // What the file adds to classes that it does not open.
  absl::flat_hash_set<std::pair<const void*, const void*>> written_;
};

}  // namespace vennet::ruby
