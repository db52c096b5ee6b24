#include "beam/elements.h"

#include <algorithm>
#include <array>
#include <bit>

namespace vennet::beam {
namespace {

using Lanes [[gnu::vector_size(16)]] = signed char;
constexpr size_t kStride = 4 * sizeof(Lanes);

Lanes lanes_at(const char* bytes) {
  Lanes lanes;
  std::memcpy(&lanes, bytes, sizeof lanes);
  return lanes;
}

// Adds the offset of each occurrence. It looks closely only where three of the bytes agree.
void find_all(std::string_view bytes, std::string_view opening, std::vector<size_t>& offsets) {
  const auto look_closely = [&](size_t begin, size_t end) {
    for (size_t offset = begin; offset < end; ++offset) {
      if (bytes[offset] == opening[0] && bytes.substr(offset).starts_with(opening)) offsets.push_back(offset);
    }
  };
  const size_t last = opening.size() - 1;
  const auto agree_at = [&](size_t place) {
    return [data = bytes.data() + place, wanted = static_cast<signed char>(opening[place])](size_t offset) {
      return lanes_at(data + offset) == wanted;
    };
  };
  const auto agree = [early = agree_at(1), middle = agree_at(last / 2), late = agree_at(last)](
                         size_t offset) { return early(offset) & middle(offset) & late(offset); };
  const auto any = [](Lanes lanes) {
    const auto words = std::bit_cast<std::array<uint64_t, 2>>(lanes);
    return (words[0] | words[1]) != 0;
  };
  constexpr size_t kWidth = sizeof(Lanes);
  size_t start = 0;
  for (; start + kStride + last <= bytes.size(); start += kStride) {
    if (!any(agree(start) | agree(start + kWidth) | agree(start + 2 * kWidth) | agree(start + 3 * kWidth)))
      continue;
    for (size_t part = start; part < start + kStride; part += kWidth) {
      if (any(agree(part))) look_closely(part, part + kWidth);
    }
  }
  look_closely(start, bytes.size());
}

// Empty unless the search is conclusive.
std::vector<size_t> find_starts(std::string_view bytes, std::span<const std::string_view> openings,
                                size_t count) {
  const auto opens = [&](std::string_view opening) { return bytes.starts_with(opening); };
  if (std::ranges::none_of(openings, opens)) return {};
  std::vector<size_t> starts;
  for (const std::string_view opening : openings) find_all(bytes, opening, starts);
  if (starts.size() != count) return {};
  std::ranges::sort(starts);
  return starts;
}

}  // namespace

std::vector<std::string_view> take_elements(Reader& reader, std::span<const std::string_view> openings) {
  const size_t count = reader.list();
  const std::vector<size_t> starts = find_starts(Reader(reader).take_rest(), openings, count);
  std::vector<std::string_view> elements;
  elements.reserve(starts.size());
  for (size_t index = 1; index < starts.size(); ++index)
    elements.push_back(reader.take(starts[index] - starts[index - 1]));
  while (elements.size() < count) elements.push_back(reader.take_term());
  reader.expect_nil();
  return elements;
}

}  // namespace vennet::beam
