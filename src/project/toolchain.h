#pragma once

#include <string>

#include "project/disk.h"

namespace vennet::project {

// These give the folder that holds an installation's applications: those that `elixir` or `erl` on PATH
// would use in `folder`. They start the VM only if its layout is not one we know. They throw InputError.
std::string find_elixir_libraries(const std::string& folder);
std::string find_otp_libraries(const std::string& folder);

bool holds_elixir(const std::string& libraries);
bool holds_otp(const std::string& libraries);

// The `ebin` folders of OTP, those that most code uses first.
Paths otp_folders(const std::string& libraries);

}  // namespace vennet::project
