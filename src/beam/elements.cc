#include "beam/elements.h"

#include <algorithm>
#include <bit>

namespace vennet::beam {
namespace {

using Lanes [[gnu::vector_size(16)]] = signed char;
static_assert(std::endian::native == std::endian::little);
constexpr size_t kWidth = sizeof(Lanes);
constexpr size_t kStride = 4 * kWidth;

Lanes lanes_at(const char* bytes) {
  Lanes lanes;
  std::memcpy(&lanes, bytes, sizeof lanes);
  return lanes;
}

bool any(Lanes lanes) {
  const auto halves = std::bit_cast<std::array<uint64_t, 2>>(lanes);
  return (halves[0] | halves[1]) != 0;
}

bool opens(std::string_view bytes, const Openings& openings) {
  return bytes.starts_with(openings[0]) || bytes.starts_with(openings[1]);
}

// Tries two bytes of each opening at many offsets at once. In a tuple that begins with an atom, they are the
// sizes of both; the atom's may take two bytes.
class Sieve {
 public:
  explicit Sieve(const Openings& openings) : late_(openings[0][3] != 0 ? 3 : 4) {
    for (size_t index = 0; index < openings.size(); ++index) {
      earlies_[index] = Lanes{} + static_cast<signed char>(openings[index][kEarly]);
      lates_[index] = Lanes{} + static_cast<signed char>(openings[index][late_]);
    }
  }

  // How far past an offset it looks.
  size_t reach() const { return late_; }

  Lanes passes(const char* bytes) const {
    const Lanes early = lanes_at(bytes + kEarly);
    const Lanes late = lanes_at(bytes + late_);
    return ((early == earlies_[0]) & (late == lates_[0])) | ((early == earlies_[1]) & (late == lates_[1]));
  }

 private:
  static constexpr size_t kEarly = 1;

  size_t late_;
  Lanes earlies_[2];
  Lanes lates_[2];
};

// The first stride from `start` on in which something passes, or else the rest that is too short for one.
size_t next_suspect(std::string_view bytes, size_t start, const Sieve& sieve) {
  for (; start + kStride + sieve.reach() <= bytes.size(); start += kStride) {
    const char* at = &bytes[start];
    if (any(sieve.passes(at) | sieve.passes(at + kWidth) | sieve.passes(at + 2 * kWidth) |
            sieve.passes(at + 3 * kWidth)))
      break;
  }
  return start;
}

std::vector<size_t> find_all(std::string_view bytes, const Openings& openings) {
  const Sieve sieve(openings);
  std::vector<size_t> offsets;
  const auto look_closely = [&](size_t offset) {
    if (opens(bytes.substr(offset), openings)) offsets.push_back(offset);
  };
  size_t start = next_suspect(bytes, 0, sieve);
  for (; start + kStride + sieve.reach() <= bytes.size();
       start = next_suspect(bytes, start + kStride, sieve)) {
    for (size_t part = start; part < start + kStride; part += kWidth) {
      const auto halves = std::bit_cast<std::array<uint64_t, 2>>(sieve.passes(&bytes[part]) & 1);
      for (size_t half = 0; half < halves.size(); ++half) {
        for (uint64_t rest = halves[half]; rest != 0; rest &= rest - 1)
          look_closely(part + 8 * half + std::countr_zero(rest) / 8);
      }
    }
  }
  for (; start < bytes.size(); ++start) look_closely(start);
  return offsets;
}

// Empty if the occurrences are not the list's elements. Else all of them, or all but the last.
std::vector<std::string_view> find_elements(std::string_view bytes, size_t count, const Openings& openings) {
  if (count < 2 || !opens(bytes, openings)) return {};
  const std::vector<size_t> starts = find_all(bytes, openings);
  if (starts.size() < 2 || (starts.size() != count && starts.size() + 1 != count)) return {};
  std::vector<std::string_view> elements;
  elements.reserve(count);
  for (size_t index = 1; index < starts.size(); ++index)
    elements.push_back(bytes.substr(starts[index - 1], starts[index] - starts[index - 1]));
  // An opening inside a string could make up for a last element without one. Walking the end shows that.
  try {
    Reader end(bytes.substr(starts[starts.size() - 2]));
    if (end.take_term().size() != elements.back().size()) return {};
    elements.push_back(end.take_term());
    return (end.peek() == Tag::kNil) == (starts.size() == count) ? elements : std::vector<std::string_view>();
  } catch (const Malformed&) {
    return {};
  }
}

}  // namespace

std::vector<std::string_view> take_elements(Reader& reader, const Openings& openings) {
  const size_t count = reader.list();
  std::vector<std::string_view> elements = find_elements(Reader(reader).take_rest(), count, openings);
  for (const std::string_view element : elements) reader.take(element.size());
  while (elements.size() < count) elements.push_back(reader.take_term());
  reader.expect_nil();
  return elements;
}

}  // namespace vennet::beam
