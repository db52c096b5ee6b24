#pragma once

#include <absl/container/flat_hash_map.h>

#include <vector>

#include "base/arena.h"
#include "beam/term.h"
#include "core/module.h"

namespace vennet::beam {

// A module's specs, types, callbacks and records, which both languages keep as Erlang's abstract forms.
// It notes where each one is, and converts it on first use. Not thread-safe.
class Typespecs {
 public:
  explicit Typespecs(Symbol module) : module_(module) {}

  // Notes the attribute `-kind(value).` if it is one of ours. It keeps a copy of the value's bytes.
  bool add(std::string_view kind, Position position, std::string_view bytes);

  Symbol module() const { return module_; }
  const notation::Signature* spec(core::FunctionName function);
  const notation::TypeDefinition* type(Symbol name, size_t arity);
  std::vector<const notation::TypeDefinition*> types();
  std::span<const core::Callback> callbacks();

  struct RecordField {
    Symbol name;
    const Term* initial = nullptr;  // An expression.
    const Term* type = nullptr;
  };
  struct Record {
    Symbol name;
    Symbol type_name;     // `#name{}`, by which Module::find_type gives its declared type.
    bool native = false;  // A value of its own kind, since OTP 29, and no tuple.
    std::span<const RecordField> fields;
  };
  const Record* record(Symbol name);
  // The name of the type that type() makes up for a record: `#name{}`.
  static Symbol record_type_name(Symbol record);

  // Makes a definition known that has no form of its own.
  void define(const notation::TypeDefinition* definition);

 private:
  template <typename Converted>
  struct Entry {
    Reader value;
    Position position;
    const Converted* converted = nullptr;
  };
  struct TypeEntry : Entry<notation::TypeDefinition> {
    notation::TypeDefinition::Form form{};
  };
  struct RecordEntry : Entry<Record> {
    bool native = false;
  };

  Reader keep(std::string_view bytes) { return Reader(arena_.copy_text(bytes)); }
  void add_type(notation::TypeDefinition::Form form, Position position, Reader value);
  const notation::Signature* signature(Entry<notation::Signature>& entry);
  const notation::TypeDefinition* record_type(Symbol name);

  Symbol module_;
  Arena arena_;
  absl::flat_hash_map<core::FunctionName, Entry<notation::Signature>> specs_;
  absl::flat_hash_map<core::FunctionName, TypeEntry> types_;
  std::vector<core::FunctionName> type_order_;
  absl::flat_hash_map<Symbol, RecordEntry> records_;
  std::vector<std::pair<core::FunctionName, Entry<notation::Signature>>> callback_entries_;
  std::vector<core::FunctionName> optional_callbacks_;
  std::vector<core::Callback> callbacks_;
};

// `{name, arity}` or `{module, name, arity}`.
core::FunctionName read_function_name(Reader& reader);

// Native records are maps in core, with their name under this key, which no source can write unquoted.
inline constexpr std::string_view kNativeRecordKey = "#record";

}  // namespace vennet::beam
