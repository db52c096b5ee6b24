#include "beam/term.h"

#include <algorithm>
#include <limits>

#include "beam/limits.h"

namespace vennet::beam {

class TermDecoder {
 public:
  TermDecoder(Reader& reader, Arena& arena) : reader_(reader), arena_(arena) {}

  void decode(Term& whole) {
    const Nesting nesting(depth_, kMaxTermDepth);
    // The last part takes no level, since Erlang's syntax trees chain list cells through it.
    for (Term* term = &whole; term != nullptr;) term = decode_but_last(*term);
  }

 private:
  using Kind = Term::Kind;

  // Returns the last part of a tuple, which is still to be read.
  Term* decode_but_last(Term& term) {
    if (reader_.at_atom()) {
      set_text(term, Kind::kAtom, reader_.atom());
      return nullptr;
    }
    if (reader_.peek() != Tag::kTuple && reader_.peek() != Tag::kLargeTuple) {
      decode_other(term);
      return nullptr;
    }
    const std::span<Term> parts = make_parts(term, Kind::kTuple, reader_.tuple());
    if (parts.empty()) return nullptr;
    for (Term& part : parts.first(parts.size() - 1)) decode(part);
    return &parts.back();
  }

  void decode_other(Term& term) {
    switch (reader_.peek()) {
      case Tag::kByte:
      case Tag::kInteger:
      case Tag::kBig:
      case Tag::kLargeBig:
        return set_integer(term, reader_.integer());
      case Tag::kBinary:
        return set_text(term, Kind::kBinary, reader_.binary());
      case Tag::kNil:
      case Tag::kList:
        return decode_list(term);
      case Tag::kByteList:
        return decode_bytes(term);
      case Tag::kMap:
        for (Term& part : make_parts(term, Kind::kMap, 2 * size_t{reader_.map()})) decode(part);
        return;
      case Tag::kFloat:
      case Tag::kTextFloat:
        term.kind_ = Kind::kFloat;
        [[fallthrough]];
      default:
        reader_.skip();
    }
  }

  void decode_list(Term& term) {
    const size_t count = reader_.list();
    const std::span<Term> parts = make_parts(term, Kind::kImproperList, count + 1);
    for (Term& part : parts.first(count)) decode(part);
    if (reader_.peek() != Tag::kNil) return decode(parts.back());
    reader_.expect_nil();
    term.kind_ = Kind::kList;
    --term.size_;
  }

  void decode_bytes(Term& term) {
    const std::string_view bytes = reader_.byte_list();
    const std::span<Term> parts = make_parts(term, Kind::kList, bytes.size());
    for (size_t index = 0; index < bytes.size(); ++index) {
      set_integer(parts[index], static_cast<uint8_t>(bytes[index]));
    }
  }

  std::span<Term> make_parts(Term& term, Kind kind, size_t count) {
    count_terms(terms_, count);
    const std::span<Term> parts = arena_.make_array<Term>(count);
    term.kind_ = kind;
    term.size_ = static_cast<uint32_t>(count);
    term.parts_ = parts.data();
    return parts;
  }

  static void set_text(Term& term, Kind kind, std::string_view text) {
    term.kind_ = kind;
    term.size_ = static_cast<uint32_t>(text.size());
    term.text_ = text.data();
  }

  static void set_integer(Term& term, std::optional<int64_t> value) {
    term.kind_ = value ? Kind::kInteger : Kind::kBigInteger;
    term.integer_ = value.value_or(0);
  }

  Reader& reader_;
  Arena& arena_;
  int depth_ = 0;
  size_t terms_ = 0;
};

namespace {

void append_utf8(std::string& text, uint32_t code) {
  const int continuations = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  constexpr uint32_t kLeads[] = {0, 0xC0, 0xE0, 0xF0};
  text += static_cast<char>(kLeads[continuations] | (code >> (6 * continuations)));
  for (int rest = continuations - 1; rest >= 0; --rest) {
    text += static_cast<char>(0x80 | ((code >> (6 * rest)) & 0x3F));
  }
}

uint32_t coordinate(const Term& term) {
  if (!term.is(Term::Kind::kInteger)) return 0;
  return static_cast<uint32_t>(std::clamp<int64_t>(term.integer(), 0, std::numeric_limits<int32_t>::max()));
}

}  // namespace

Term Term::read(Reader& reader, Arena& arena) {
  Term term;
  TermDecoder(reader, arena).decode(term);
  return term;
}

const Term* Term::find(std::string_view key) const {
  if (is(Kind::kMap)) {
    for (size_t index = 0; index < size_; index += 2) {
      if (parts_[index].is_atom(key)) return &parts_[index + 1];
    }
  } else if (is(Kind::kList)) {
    for (const Term& pair : parts()) {
      if (pair.size() == 2 && pair.is_tagged(key)) return &pair[1];
    }
  }
  return nullptr;
}

std::string Term::string() const {
  if (is(Kind::kBinary)) return std::string(text());
  std::string result;
  for (const Term& character : list()) append_utf8(result, static_cast<uint32_t>(character.integer()));
  return result;
}

Position position_of(const Term& annotation) {
  const Term* property = annotation.find("location");
  const Term& location = property != nullptr ? *property : annotation;
  if (location.is(Term::Kind::kTuple)) return {coordinate(location[0]), coordinate(location[1])};
  return {coordinate(location), 0};
}

Position read_position(Reader& reader) {
  Arena scratch;
  return position_of(Term::read(reader, scratch));
}

bool is_generated(const Term& annotation) {
  const Term* generated = annotation.find("generated");
  return generated != nullptr && generated->is_atom("true");
}

}  // namespace vennet::beam
