#pragma once

#include <iterator>
#include <memory>
#include <memory_resource>
#include <span>
#include <string_view>
#include <type_traits>

namespace vennet {

// Bump allocation for objects that die together. Destructors never run. Not thread-safe.
class Arena {
 public:
  template <typename T, typename... Arguments>
  T* make(Arguments&&... arguments) {
    static_assert(std::is_trivially_destructible_v<T>);
    return new (memory_.allocate(sizeof(T), alignof(T))) T{std::forward<Arguments>(arguments)...};
  }

  template <typename T>
  std::span<T> make_array(size_t count) {
    T* items = allocate<T>(count);
    std::uninitialized_value_construct_n(items, count);
    return {items, count};
  }

  template <typename Range>
  auto copy(const Range& range) {
    using T = std::remove_cvref_t<decltype(*std::begin(range))>;
    T* items = allocate<T>(std::size(range));
    std::uninitialized_copy(std::begin(range), std::end(range), items);
    return std::span<T>(items, std::size(range));
  }

  std::string_view copy_text(std::string_view text) { return {copy(text).data(), text.size()}; }

 private:
  template <typename T>
  T* allocate(size_t count) {
    static_assert(std::is_trivially_destructible_v<T>);
    return count == 0 ? nullptr : std::pmr::polymorphic_allocator<T>(&memory_).allocate(count);
  }

  std::pmr::monotonic_buffer_resource memory_;
};

}  // namespace vennet
