#pragma once

#include <memory>
#include <string>

#include "beam/compiled_module.h"
#include "project/layout.h"

namespace vennet::project {

// Reads a module of either language from the bytes of its .beam file. Throws InputError.
std::unique_ptr<core::Module> load_module(std::string_view bytes, const beam::Origin& origin);

// Where a source file that the compiler noted is now.
std::string locate_source(const Target& target, const std::string& noted);

// These read no debug info. They give nothing for a file that cannot be read, which loading will report.
std::string source_of(const Target& target);
Symbol module_name_in(const std::string& beam);
// A tag that changes with nearly every minor version of the Elixir that compiled the module.
std::string elixir_generation_of(const std::string& beam);

}  // namespace vennet::project
