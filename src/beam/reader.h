#pragma once

#include <cstdint>
#include <cstring>
#include <optional>
#include <string_view>

#include "beam/malformed.h"

namespace vennet::beam {

// The tags of Erlang's external term format.
enum class Tag : uint8_t {
  kFloat = 70,
  kBits = 77,
  kPid = 88,
  kPort = 89,
  kReference = 90,
  kByte = 97,
  kInteger = 98,
  kTextFloat = 99,
  kLatinAtom = 100,
  kOldPort = 102,
  kOldPid = 103,
  kTuple = 104,
  kLargeTuple = 105,
  kNil = 106,
  kByteList = 107,
  kList = 108,
  kBinary = 109,
  kBig = 110,
  kLargeBig = 111,
  kClosure = 112,
  kExport = 113,
  kOldReference = 114,
  kSmallLatinAtom = 115,
  kMap = 116,
  kLongAtom = 118,
  kAtom = 119,
  kLargePort = 120,
};

// A cursor over terms in the external format, cheap to copy. It builds nothing, and throws Malformed
// on a term of another kind than asked for, or past the end.
class Reader {
 public:
  Reader() = default;
  explicit Reader(std::string_view bytes) : next_(bytes.data()), end_(bytes.data() + bytes.size()) {}

  size_t remaining() const { return static_cast<size_t>(end_ - next_); }
  Tag peek() const {
    if (next_ == end_) damaged("a term is cut short");
    return static_cast<Tag>(*next_);
  }
  bool at_atom() const {
    const Tag tag = peek();
    return tag == Tag::kAtom || tag == Tag::kLatinAtom || tag == Tag::kLongAtom ||
           tag == Tag::kSmallLatinAtom;
  }

  // In UTF-8. The text lives as long as the bytes.
  std::string_view atom() {
    const Tag tag = take_tag();
    return tag == Tag::kAtom ? take(take_u8()) : other_atom(tag);
  }
  // Nothing if it does not fit.
  std::optional<int64_t> integer() {
    const Tag tag = take_tag();
    if (tag == Tag::kByte) return take_u8();
    if (tag == Tag::kInteger) return static_cast<int32_t>(take_u32());
    return big_integer(tag);
  }
  std::string_view binary();
  // The elements of a kByteList.
  std::string_view byte_list();

  // These give the number of elements, or of pairs, that follow.
  uint32_t tuple() {
    const Tag tag = take_tag();
    if (tag == Tag::kTuple) return take_u8();
    return count_after(tag, Tag::kLargeTuple);
  }
  uint32_t map() { return count_after(take_tag(), Tag::kMap); }
  // The tail follows the elements. It is there for an empty list too.
  uint32_t list() { return peek() == Tag::kNil ? 0 : count_after(take_tag(), Tag::kList); }

  void expect_tuple(uint32_t size) {
    if (tuple() != size) damaged("a tuple has the wrong size");
  }
  void expect_nil() {
    if (take_tag() != Tag::kNil) damaged("a list is improper");
  }
  // Calls `read_element` at each element of a proper list.
  template <typename Function>
  void each_element(Function read_element) {
    for (uint32_t count = list(); count > 0; --count) read_element();
    expect_nil();
  }

  // Passes over whole terms, without recursion.
  void skip(uint64_t count = 1);
  // Passes over one term, and gives its bytes.
  std::string_view take_term() {
    const char* start = next_;
    skip();
    return {start, next_};
  }

  std::string_view take(size_t size) {
    if (size > remaining()) damaged("a term is cut short");
    next_ += size;
    return {next_ - size, size};
  }
  std::string_view take_rest() { return take(remaining()); }
  uint8_t take_u8() { return static_cast<uint8_t>(take(1)[0]); }
  uint16_t take_u16() { return __builtin_bswap16(take_raw<uint16_t>()); }
  uint32_t take_u32() { return __builtin_bswap32(take_raw<uint32_t>()); }

 private:
  template <typename T>
  T take_raw() {
    T value;
    std::memcpy(&value, take(sizeof value).data(), sizeof value);
    return value;
  }
  Tag take_tag() { return static_cast<Tag>(take_u8()); }
  uint32_t count_after(Tag found, Tag wanted) {
    if (found != wanted) damaged("a term is of the wrong kind");
    const uint32_t count = take_u32();
    if (count > remaining()) damaged("a term is cut short");
    return count;
  }
  std::string_view other_atom(Tag tag);
  std::optional<int64_t> big_integer(Tag tag);
  // Returns the number of terms that belong to the one begun.
  uint64_t skip_rare(Tag tag);

  const char* next_ = nullptr;
  const char* end_ = nullptr;
};

}  // namespace vennet::beam
