#include "beam/container.h"

#include <fmt/core.h>
#include <libdeflate.h>

#include <algorithm>
#include <limits>

#include "beam/limits.h"
#include "beam/term.h"

namespace vennet::beam {
namespace {

constexpr std::string_view kGzipMagic = "\x1f\x8b";
constexpr uint8_t kTermVersion = 131;
constexpr uint8_t kCompressedTerm = 80;
constexpr size_t kChunkAlignment = 4;
// Deflate cannot do better than this.
constexpr size_t kBestRatio = 1032;

using Decompress = decltype(&libdeflate_zlib_decompress);

std::string_view inflate(std::string_view compressed, size_t size, Decompress decompress, Buffer& buffer) {
  if (size / kBestRatio > compressed.size()) damaged("compressed data is cut short");
  if (size > kMaxInflatedMegabytes << 20) {
    throw Malformed(fmt::format("it inflates to more than the limit of {} MB", kMaxInflatedMegabytes));
  }
  thread_local const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> state(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  char* inflated = buffer.make_room(size);
  if (decompress(state.get(), compressed.data(), compressed.size(), inflated, size, nullptr) !=
      LIBDEFLATE_SUCCESS) {
    damaged("compressed data does not inflate");
  }
  return {inflated, size};
}

std::string_view gunzip(std::string_view file, Buffer& buffer) {
  Reader trailer(file.substr(file.size() - std::min(file.size(), sizeof(uint32_t))));
  return inflate(file, __builtin_bswap32(trailer.take_u32()), libdeflate_gzip_decompress, buffer);
}

// Since OTP 28 an atom's length is in the compact form of the code chunk: 4 or 11 bits.
size_t read_compact_length(Reader& reader) {
  const size_t first = reader.take_u8();
  if ((first & 0x08) == 0) return first >> 4;
  return ((first & 0xE0) << 3) | reader.take_u8();
}

}  // namespace

Container::Container(std::string_view file) {
  if (file.starts_with(kGzipMagic)) file = gunzip(file, unzipped_);
  if (!file.starts_with("FOR1")) throw Malformed("it is not a .beam file");
  Reader header(file.substr(4));
  const size_t size = header.take_u32();
  if (size > header.remaining()) damaged("it is cut short");
  Reader reader(header.take(size));
  if (reader.take(4) != "BEAM") throw Malformed("it is not a .beam file");
  while (reader.remaining() > 0) {
    const std::string_view id = reader.take(4);
    const std::string_view data = reader.take(reader.take_u32());
    if (!data.empty()) chunks_.emplace_back(id, data);
    reader.take(std::min(reader.remaining(), -data.size() % kChunkAlignment));
  }
}

std::string_view Container::chunk(std::string_view id) const {
  for (const auto& [name, data] : chunks_) {
    if (name == id) return data;
  }
  return {};
}

std::string_view unpack_term(std::string_view chunk, Buffer& buffer) {
  Reader reader(chunk);
  if (reader.remaining() == 0) return {};
  if (reader.take_u8() != kTermVersion) {
    throw Malformed("its debug info is encrypted or damaged; compile it again with plain debug_info");
  }
  if (static_cast<uint8_t>(reader.peek()) == kCompressedTerm) {
    reader.take(1);
    const size_t size = reader.take_u32();
    return inflate(reader.take_rest(), size, libdeflate_zlib_decompress, buffer);
  }
  return reader.take_rest();
}

std::vector<std::string_view> Container::atoms(size_t most) const {
  Reader reader(chunk("AtU8"));
  if (reader.remaining() == 0) damaged("it has no table of atoms");
  const int64_t signed_count = static_cast<int32_t>(reader.take_u32());
  const size_t count = std::min(static_cast<size_t>(std::abs(signed_count)), most);
  if (count == 0 || count > reader.remaining()) damaged("its table of atoms is cut short");
  std::vector<std::string_view> atoms(count);
  for (std::string_view& atom : atoms) {
    atom = reader.take(signed_count < 0 ? read_compact_length(reader) : reader.take_u8());
  }
  return atoms;
}

Symbol Container::module_name() const {
  return Symbol(atoms(1).front());
}

std::vector<core::FunctionName> Container::exports() const {
  const std::vector<std::string_view> names = atoms(std::numeric_limits<size_t>::max());
  Reader reader(chunk("ExpT"));
  std::vector<core::FunctionName> exports;
  for (uint32_t count = reader.take_u32(); count > 0; --count) {
    const uint32_t atom = reader.take_u32();
    const uint32_t arity = reader.take_u32();
    reader.take_u32();  // The code's label.
    if (atom == 0 || atom > names.size() || arity > kMaxArity) damaged("an export makes no sense");
    exports.push_back({Symbol(names[atom - 1]), arity});
  }
  return exports;
}

std::string Container::source() const {
  Buffer buffer;
  Reader reader(unpack_term(chunk("CInf"), buffer));
  if (reader.remaining() == 0) return {};
  Arena arena;
  const Term* source = Term::read(reader, arena).find("source");
  return source != nullptr ? source->string() : std::string();
}

}  // namespace vennet::beam
