#include "observed.h"

#include <algorithm>

#include "beam/limits.h"
#include "core/expr.h"

namespace vennet::soundness {
namespace {

using beam::Tag;
using types::Type;

constexpr size_t kLongestExactList = 32;

class ValueReader {
 public:
  ValueReader(beam::Reader& reader, types::Engine& engine) : reader_(reader), engine_(engine) {}

  Type read() {
    const beam::Nesting nesting(depth_, beam::kMaxCodeDepth);
    if (reader_.at_atom()) return types::atom(Symbol(reader_.atom()));
    switch (reader_.peek()) {
      case Tag::kByte:
      case Tag::kInteger:
      case Tag::kBig:
      case Tag::kLargeBig:
        return integer();
      case Tag::kBinary:
        return binary();
      case Tag::kTuple:
      case Tag::kLargeTuple:
        return engine_.tuple(read_many(reader_.tuple()));
      case Tag::kList: {
        const types::Types elements = read_many(reader_.list());
        return list(elements, read());
      }
      case Tag::kByteList:
        return byte_list();
      case Tag::kMap:
        return map();
      case Tag::kClosure:
      case Tag::kExport:
        return function();
      default:
        return plain();
    }
  }

 private:
  types::Types read_many(size_t count) {
    types::Types values;
    while (values.size() < count) values.push_back(read());
    return values;
  }

  Type integer() {
    beam::Reader header = reader_;
    if (const std::optional<int64_t> value = reader_.integer()) return types::integers(value, value);
    header.take(header.peek() == Tag::kBig ? 2 : 5);
    // Any very large number stands for them all.
    constexpr int64_t kHuge = int64_t{1} << 62;
    const int64_t value = header.take_u8() == 0 ? kHuge : -kHuge;
    return types::integers(value, value);
  }

  Type binary() {
    const std::string_view bytes = reader_.binary();
    return types::string(Symbol(bytes.substr(0, core::kLongestKeptString + 1)));
  }

  Type byte_list() {
    types::Types elements;
    for (const char byte : reader_.byte_list()) {
      elements.push_back(types::integers(static_cast<uint8_t>(byte), static_cast<uint8_t>(byte)));
    }
    return list(elements, types::of_kinds(types::kEmptyList));
  }

  Type list(types::TypeSpan elements, Type tail) {
    if (elements.size() > kLongestExactList) {
      tail = engine_.non_empty_list(engine_.unite(elements.subspan(kLongestExactList)), tail);
    }
    for (size_t index = std::min(elements.size(), kLongestExactList); index > 0; --index) {
      tail = engine_.cons(elements[index - 1], tail);
    }
    return tail;
  }

  Type map() {
    types::MapShape shape;
    for (uint32_t count = reader_.map(); count > 0; --count) {
      const Type key = read();
      const Type value = read();
      if (types::as_atom(key) || types::as_string(key)) {
        if (std::ranges::find(shape.fields, key, &types::Field::key) == shape.fields.end())
          shape.fields.push_back({key, value});
        continue;
      }
      const auto domain = std::ranges::find(shape.domains, types::kinds_of(key), &types::KeyDomain::keys);
      if (domain == shape.domains.end()) {
        shape.domains.push_back({types::kinds_of(key), value});
      } else {
        domain->value = engine_.unite(domain->value, value);
      }
    }
    return engine_.map(shape);
  }

  Type function() {
    beam::Reader header = reader_;
    reader_.skip();
    if (static_cast<Tag>(header.take_u8()) == Tag::kClosure) {
      header.take_u32();
      return engine_.functions_of_arity(header.take_u8());
    }
    header.skip(2);
    return engine_.functions_of_arity(static_cast<size_t>(header.integer().value_or(0)));
  }

  Type plain() {
    const Tag tag = reader_.peek();
    reader_.skip();
    switch (tag) {
      case Tag::kNil:
        return types::of_kinds(types::kEmptyList);
      case Tag::kFloat:
        return types::of_kinds(types::kFloat);
      case Tag::kBits:
        return types::of_kinds(types::kBits);
      case Tag::kPid:
        return types::of_kinds(types::kPid);
      case Tag::kReference:
        return types::of_kinds(types::kReference);
      default:
        return types::of_kinds(types::kPort);
    }
  }

  beam::Reader& reader_;
  types::Engine& engine_;
  int depth_ = 0;
};

}  // namespace

Type read_observed(beam::Reader& reader, types::Engine& engine) {
  return ValueReader(reader, engine).read();
}

}  // namespace vennet::soundness
