#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace vennet::python {

// The text of a stub that is built into the binary, by its path: "os/path.pyi".
// The standard library's comes before a third party's.
std::optional<std::string> read_typeshed(std::string_view path);

}  // namespace vennet::python
