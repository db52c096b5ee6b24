#pragma once

// A written signature file starts with a comment that holds a hash of the rest, so that an edit shows.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "profile/request.h"

namespace vennet::profile {

// Writes the files under `folder`, and returns the paths of those left alone because a person wrote or
// edited them. Throws InputError.
std::vector<std::string> write_signature_files(const std::string& folder,
                                               std::span<const SignatureFile> files);

// Whether `text` is just as write_signature_files left it. Such a file is output, and declares nothing.
bool is_generated(std::string_view text);

// The path of `source` below the root that holds it, with another extension, such as ".rbs".
std::string signature_file_name(const Request& request, const std::string& source,
                                std::string_view extension);

}  // namespace vennet::profile
