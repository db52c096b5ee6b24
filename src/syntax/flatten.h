#pragma once

#include "syntax/tree.h"

struct TSTree;

namespace vennet::syntax {

// The visible nodes in source order. Nesting past `max_nesting` throws an InputError that names `file`.
std::vector<NodeData> flatten(const TSTree& tree, std::string_view source, std::string_view file,
                              uint32_t max_nesting);

}  // namespace vennet::syntax
