#pragma once

#include <string>
#include <string_view>

namespace vennet {

// All of these throw an InputError that names the file and the cause.

// The file's bytes as they are.
std::string read_bytes(const std::string& path);
// The same without a leading byte order mark. Line ends are kept; LineIndex knows CRLF.
std::string read_text(const std::string& path);

// Replaces or creates the file, whole or not at all. It keeps its permissions, and a symbolic link to it
// stays a link.
void write_atomically(const std::string& path, std::string_view bytes);

// The path as reports show it: relative to the current folder if below it, else as it is.
std::string display_path(std::string_view absolute_path);
// The path from the root, without `.` and `..`. Symbolic links are not followed.
std::string absolute_path(std::string_view path);

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

}  // namespace vennet
