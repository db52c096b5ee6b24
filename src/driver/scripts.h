#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "profile/request.h"

namespace vennet::driver {

// A language whose programs are analysed whole, from source.
struct ScriptLanguage {
  std::string_view interpreter;  // As a `#!` line names it.
  std::span<const std::string_view> extensions;
  std::string_view signature_folder;  // Where its usual checkers look for signatures.
  profile::Outcome (*analyse)(const profile::Request&);
};

// The sources of one such language, and what their last analysis gave.
struct ScriptProgram {
  const ScriptLanguage* language = nullptr;
  profile::Request request;
  profile::Outcome outcome;
};

// Adds the Ruby and Python sources at or below the path to the programs, and tells whether there were any.
// Hidden folders and those of third-party code are passed over. Throws InputError.
bool collect_scripts(const std::string& path, std::vector<ScriptProgram>& programs);

bool is_script(std::string_view file);

// Whether a folder of this name holds tools' data or other people's code.
bool is_foreign_folder(std::string_view name);

}  // namespace vennet::driver
