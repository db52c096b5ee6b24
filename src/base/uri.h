#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace vennet {

// A `file:` URI for an absolute path, and a relative reference for a relative one.
std::string uri_of(std::string_view path);
// Nothing for a URI that names no local file.
std::optional<std::string> path_of(std::string_view uri);

}  // namespace vennet
