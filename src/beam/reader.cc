#include "beam/reader.h"

#include <algorithm>
#include <limits>
#include <string>

#include "base/symbol.h"

namespace vennet::beam {
namespace {

constexpr size_t kTextFloatBytes = 31;

bool is_ascii(char byte) {
  return static_cast<unsigned char>(byte) < 0x80;
}

std::string_view from_latin1(std::string_view text) {
  if (std::ranges::all_of(text, is_ascii)) return text;
  std::string converted;
  for (const char byte : text) {
    const auto code = static_cast<unsigned char>(byte);
    if (is_ascii(byte)) {
      converted += byte;
    } else {
      converted += static_cast<char>(0xC0 | (code >> 6));
      converted += static_cast<char>(0x80 | (code & 0x3F));
    }
  }
  return Symbol(converted).text();
}

}  // namespace

std::string_view Reader::other_atom(Tag tag) {
  if (tag == Tag::kLatinAtom) return from_latin1(take(take_u16()));
  if (tag == Tag::kSmallLatinAtom) return from_latin1(take(take_u8()));
  if (tag != Tag::kLongAtom) damaged("an atom is missing");
  return take(take_u16());
}

std::optional<int64_t> Reader::big_integer(Tag tag) {
  const size_t size = tag == Tag::kBig ? take_u8() : count_after(tag, Tag::kLargeBig);
  const bool negative = take_u8() != 0;
  const std::string_view digits = take(size);
  if (size > sizeof(uint64_t)) return std::nullopt;
  uint64_t magnitude = 0;
  for (size_t index = 0; index < size; ++index) {
    magnitude |= uint64_t{static_cast<uint8_t>(digits[index])} << (8 * index);
  }
  // The extremes stay out, so that later stages can negate or step a literal without overflow.
  if (magnitude >= std::numeric_limits<int64_t>::max()) return std::nullopt;
  return negative ? -static_cast<int64_t>(magnitude) : static_cast<int64_t>(magnitude);
}

std::string_view Reader::binary() {
  return take(count_after(take_tag(), Tag::kBinary));
}

std::string_view Reader::byte_list() {
  if (take_tag() != Tag::kByteList) damaged("a string is missing");
  return take(take_u16());
}

void Reader::skip(uint64_t count) {
  // The copy stays in registers.
  Reader cursor = *this;
  for (; count > 0; --count) {
    const Tag tag = cursor.take_tag();
    if (tag == Tag::kTuple) {
      count += cursor.take_u8();
    } else if (tag == Tag::kAtom) {
      cursor.take(cursor.take_u8());
    } else if (tag == Tag::kByte) {
      cursor.take(1);
    } else if (tag == Tag::kInteger) {
      cursor.take(4);
    } else if (tag == Tag::kLatinAtom) {
      cursor.take(cursor.take_u16());
    } else if (tag == Tag::kList) {
      count += uint64_t{cursor.take_u32()} + 1;
    } else if (tag != Tag::kNil) {
      next_ = cursor.next_;
      count += skip_rare(tag);
      cursor.next_ = next_;
    }
  }
  next_ = cursor.next_;
}

uint64_t Reader::skip_rare(Tag tag) {
  const auto pass = [this](size_t size) {
    take(size);
    return uint64_t{0};
  };
  // Pids, ports and references begin with the name of their node.
  const auto pass_node_and = [&](size_t size) {
    atom();
    return pass(size);
  };
  switch (tag) {
    case Tag::kBinary:
      return pass(take_u32());
    case Tag::kByteList:
    case Tag::kLongAtom:
      return pass(take_u16());
    case Tag::kSmallLatinAtom:
      return pass(take_u8());
    case Tag::kMap:
      return 2 * uint64_t{take_u32()};
    case Tag::kLargeTuple:
      return take_u32();
    case Tag::kFloat:
      return pass(sizeof(double));
    case Tag::kTextFloat:
      return pass(kTextFloatBytes);
    case Tag::kBig:
      return pass(size_t{take_u8()} + 1);
    case Tag::kLargeBig:
    case Tag::kBits:
      return pass(size_t{take_u32()} + 1);
    case Tag::kExport:
      return 3;
    case Tag::kClosure:
      return pass(size_t{take_u32()} - sizeof(uint32_t));
    case Tag::kOldPort:
      return pass_node_and(5);
    case Tag::kPort:
      return pass_node_and(8);
    case Tag::kOldPid:
      return pass_node_and(9);
    case Tag::kPid:
    case Tag::kLargePort:
      return pass_node_and(12);
    case Tag::kOldReference:
      return pass_node_and(1 + 4 * size_t{take_u16()});
    case Tag::kReference:
      return pass_node_and(4 + 4 * size_t{take_u16()});
    default:
      damaged("a term has an unknown tag");
  }
}

}  // namespace vennet::beam
