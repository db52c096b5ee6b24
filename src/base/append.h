#pragma once

#include <iterator>
#include <vector>

namespace vennet {

template <typename T>
void append(std::vector<T>& items, std::vector<T> more) {
  items.insert(items.end(), std::make_move_iterator(more.begin()), std::make_move_iterator(more.end()));
}

}  // namespace vennet
