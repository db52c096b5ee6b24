#pragma once

#include <cassert>
#include <cstdint>
#include <span>
#include <type_traits>

namespace vennet {

// A span in six bytes, for nodes that exist by the million. It holds the 48 bits of an address, and the
// word before the items holds their number. Only an Arena lays items out so.
template <typename T>
class Slice {
 public:
  using value_type = std::remove_const_t<T>;

  constexpr Slice() = default;
  template <typename Mutable>
  requires std::is_same_v<const Mutable, T> Slice(Slice<Mutable> other) : Slice(other.data()) {}

  T* data() const {
    return reinterpret_cast<T*>(uintptr_t{high_} << 32 | low_);  // NOLINT(performance-no-int-to-ptr)
  }
  bool empty() const { return data() == nullptr; }
  size_t size() const { return empty() ? 0 : reinterpret_cast<const size_t*>(data())[-1]; }
  T* begin() const { return data(); }
  T* end() const { return data() + size(); }

  T& operator[](size_t index) const {
    assert(index < size());
    return data()[index];
  }
  T& front() const { return (*this)[0]; }
  T& back() const { return (*this)[size() - 1]; }
  std::span<T> span() const { return {data(), size()}; }
  std::span<T> first(size_t count) const { return span().first(count); }
  std::span<T> last(size_t count) const { return span().last(count); }
  std::span<T> subspan(size_t offset, size_t count = std::dynamic_extent) const {
    return span().subspan(offset, count);
  }

 private:
  friend class Arena;
  template <typename>
  friend class Slice;

  explicit Slice(T* items)
      : low_(static_cast<uint32_t>(reinterpret_cast<uintptr_t>(items))),
        high_(static_cast<uint16_t>(reinterpret_cast<uintptr_t>(items) >> 32)) {}

  [[gnu::packed]] uint32_t low_ = 0;
  uint16_t high_ = 0;
};

}  // namespace vennet

template <typename T>
inline constexpr bool std::ranges::enable_borrowed_range<vennet::Slice<T>> = true;
