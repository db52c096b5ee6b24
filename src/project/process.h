#pragma once

#include <optional>
#include <string>

#include "project/disk.h"

namespace vennet::project {

struct Command {
  Paths arguments;  // The first is the program, looked up on PATH.
  std::string folder;
  Paths settings;  // NAME=value, beside or instead of our own environment's.
};

struct Outcome {
  bool succeeded = false;
  std::string output;  // The end of both streams.
};

std::optional<std::string> find_program(std::string_view name);

// For a command that starts Erlang's virtual machine.
Paths vm_settings();

// Runs it without a shell and without input. Throws InputError if it cannot start.
Outcome run(const Command& command);
// The same, and throws an InputError that begins with `failure` and shows the output if it fails.
void run_compiler(const Command& command, std::string_view failure);

}  // namespace vennet::project
