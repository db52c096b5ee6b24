#pragma once

#include <cstddef>
#include <iterator>
#include <limits>
#include <memory>
#include <span>
#include <string_view>
#include <type_traits>

#include "base/slice.h"

namespace vennet {

// Bump allocation for objects that die together. Destructors never run. Not thread-safe.
class Arena {
 public:
  Arena() = default;
  ~Arena() {
    if (blocks_ != nullptr) release();
  }
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;

  template <typename T, typename... Arguments>
  T* make(Arguments&&... arguments) {
    return new (allocate<T>(1)) T{std::forward<Arguments>(arguments)...};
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

  template <typename T>
  Slice<T> make_slice(size_t count) {
    const Slice<T> slice = allocate_slice<T>(count);
    std::uninitialized_value_construct_n(slice.data(), count);
    return slice;
  }

  template <typename Range>
  auto copy_slice(const Range& range) {
    const auto slice = allocate_slice<std::remove_cvref_t<decltype(*std::begin(range))>>(std::size(range));
    std::uninitialized_copy(std::begin(range), std::end(range), slice.data());
    return slice;
  }

  // Room for objects that the caller constructs. Null if there are none.
  template <typename T>
  T* allocate(size_t count) {
    return count == 0 ? nullptr : static_cast<T*>(allocate_bytes(bytes_for<T>(count)));
  }

 private:
  struct Block;
  struct SpareBlocks;

  static constexpr size_t kAlignment = alignof(void*);

  template <typename T>
  static size_t bytes_for(size_t count) {
    static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= kAlignment);
    constexpr size_t kSize = sizeof(T);  // NOLINT(bugprone-sizeof-expression)
    if (count > std::numeric_limits<ptrdiff_t>::max() / kSize) throw std::bad_array_new_length();
    return (count * kSize + kAlignment - 1) & ~(kAlignment - 1);
  }

  template <typename T>
  Slice<T> allocate_slice(size_t count) {
    if (count == 0) return {};
    auto* header = new (allocate_bytes(sizeof(size_t) + bytes_for<T>(count))) size_t(count);
    return Slice<T>(reinterpret_cast<T*>(header + 1));
  }

  void* allocate_bytes(size_t size) {
    if (size > static_cast<size_t>(end_ - next_)) [[unlikely]]
      return allocate_in_new_block(size);
    next_ += size;
    return next_ - size;
  }

  void* allocate_in_new_block(size_t size);
  void release();

  std::byte* next_ = nullptr;
  std::byte* end_ = nullptr;
  Block* blocks_ = nullptr;
};

}  // namespace vennet
