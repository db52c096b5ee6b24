#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "driver/session.h"
#include "driver/signatures.h"

namespace vennet::lsp {

// A project or loose file that the editor has opened, as of its last check.
class Project {
 public:
  explicit Project(driver::Request request) : session_(std::move(request)) {}

  // Gives what stood in the way. If nothing could be checked, the last results stay.
  std::vector<std::string> recheck();

  const std::vector<report::Diagnostic>& diagnostics() const { return diagnostics_; }
  report::Sources& sources() { return sources_; }
  std::optional<std::string> describe(const std::string& file, Position position, std::string_view name);
  std::vector<driver::Insertion> missing_signatures(const std::string& file, check::SignatureStyle style);

 private:
  bool can_answer() const { return is_analysed_ && session_.beam() != nullptr; }

  driver::Session session_;
  bool is_analysed_ = false;
  report::Sources sources_;
  std::vector<report::Diagnostic> diagnostics_;
};

// The path to check for an open file: its Mix or rebar3 project; for Ruby and Python, the editor's folder
// that holds it; else the file itself. Nothing for a file of another language.
std::optional<std::string> root_of(const std::string& file, const std::vector<std::string>& editor_folders);

}  // namespace vennet::lsp
