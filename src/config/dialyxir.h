#pragma once

#include <string>
#include <vector>

#include "config/config.h"

namespace vennet::config {

struct DialyxirImport {
  size_t added = 0;
  size_t already_there = 0;
  std::vector<std::string> left_out;  // Each entry's place and text, and why.
};

// Appends the entries of dialyxir's ignore file to the configuration file, which it creates if need be. The
// ignore file is Elixir, but it is only read, never run. Throws InputError.
DialyxirImport import_dialyxir_ignores(const std::string& ignore_file, const Config& config);

}  // namespace vennet::config
