#pragma once

#include "check/flow/frame.h"

// What the intrinsics that read and write containers share.
namespace vennet::check {

// Where a function takes its container and its key.
enum class Layout : uint8_t { kMapFirst, kKeyFirst, kKeywords };

constexpr size_t container_index(Layout layout) {
  return layout == Layout::kKeyFirst ? 1 : 0;
}
constexpr size_t key_index(Layout layout) {
  return 1 - container_index(layout);
}

Value atom_value(const Frame& frame, Type atom);
// The default that a call gives as its third argument, or else nil.
Value fallback_value(const Frame& frame, const Call& call);

// These two narrow an argument to what it must be. Nothing if it cannot be, which they report.
std::optional<Value> take_container(Frame& frame, const Call& call, size_t index,
                                    Type expected = known().map);
// Asserts that the key is there, so only a map that never has it is a fault.
std::optional<Value> take_map_with_key(Frame& frame, const Call& call, Layout layout);

}  // namespace vennet::check
