#pragma once

#include <span>
#include <string>
#include <string_view>

namespace vennet::cli {

enum ExitStatus : int { kClean = 0, kReported = 1, kFailed = 2 };

// To standard output. Throws InputError if it is full. If its reader has gone, the process ends quietly.
void print(std::string_view text);
void print_lines(std::span<const std::string> lines);
// To standard error, as it is.
void print_error(std::string_view text);
// A line on standard error, with our name before it.
void complain(std::string_view message);

bool output_takes_colour();

// "1 error", "2 errors".
std::string counted(size_t count, std::string_view noun);

}  // namespace vennet::cli
