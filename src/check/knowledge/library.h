#pragma once

#include <absl/container/flat_hash_map.h>

#include <deque>

#include "base/embedded_file.h"
#include "check/analysis.h"
#include "check/knowledge/function.h"
#include "notation/parser.h"

namespace vennet::check {

std::span<const EmbeddedFile> builtin_signature_files();

// The signature files: ours, and the project's, which win. docs/signature-files.md has the format.
// A signature is parsed when it is first asked for. Thread-safe.
class Library {
 public:
  // Throws InputError for a mistake in one of the project's files, which must outlive the library.
  explicit Library(std::span<const SignatureFile> project_files);

  Function* find(Symbol module, core::FunctionName name);
  const notation::TypeDefinition* find_type(Symbol name, size_t arity) const;
  // Throws InputError for the first mistake in any file.
  void parse_all();

 private:
  struct Entry {
    std::string_view path;
    std::vector<notation::Source> overloads;
    Function function;
  };

  void add_file(std::string_view path, std::string_view text);
  void add_statement(std::string_view path, std::string_view statement, uint32_t line, Symbol& module);
  void add_overload(std::string_view path, Symbol module, std::string_view name,
                    const notation::Source& source);
  void parse(Entry& entry);

  std::deque<Entry> entries_;
  absl::flat_hash_map<std::pair<Symbol, core::FunctionName>, Entry*> functions_;
  absl::flat_hash_map<std::pair<Symbol, size_t>, const notation::TypeDefinition*> types_;
  std::mutex mutex_;
  Arena arena_;
};

}  // namespace vennet::check
