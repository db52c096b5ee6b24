#pragma once

#include <span>
#include <string>
#include <string_view>

#include "base/arena.h"
#include "base/position.h"
#include "base/symbol.h"
#include "beam/reader.h"

namespace vennet::beam {

// A decoded Erlang term. It points into the bytes and the arena that it was read with. Asking for
// what it is not throws Malformed.
class Term {
 public:
  enum class Kind : uint8_t {
    kAtom,
    kInteger,
    kBigInteger,
    kFloat,
    kBinary,
    kTuple,
    kList,
    kImproperList,  // The tail is the last element.
    kMap,           // Keys and values alternate.
    kOther,
  };

  // Reads the next term.
  static Term read(Reader& reader, Arena& arena);

  Kind kind() const { return kind_; }
  bool is(Kind kind) const { return kind_ == kind; }
  bool is_atom(std::string_view name) const { return is(Kind::kAtom) && text() == name; }
  // Whether it is a tuple whose first element is this atom.
  bool is_tagged(std::string_view tag) const {
    return is(Kind::kTuple) && size_ > 0 && parts_[0].is_atom(tag);
  }

  std::string_view atom() const { return expect(Kind::kAtom).text(); }
  Symbol symbol() const { return Symbol(atom()); }
  int64_t integer() const { return expect(Kind::kInteger).integer_; }
  std::string_view binary() const { return expect(Kind::kBinary).text(); }
  std::span<const Term> list() const { return expect(Kind::kList).parts(); }
  // Of a tuple, list or map. Other terms have none.
  std::span<const Term> parts() const {
    return kind_ >= Kind::kTuple ? std::span<const Term>(parts_, size_) : std::span<const Term>();
  }
  size_t size() const { return parts().size(); }
  const Term& operator[](size_t index) const {
    if (index >= size()) damaged("a term lacks a part");
    return parts_[index];
  }

  // The value under an atom in a map or keyword list, or null.
  const Term* find(std::string_view key) const;
  // A binary, or a list of characters, in UTF-8.
  std::string string() const;

 private:
  friend class TermDecoder;

  std::string_view text() const { return {text_, size_}; }
  const Term& expect(Kind kind) const {
    if (kind_ != kind) damaged("a term is of the wrong kind");
    return *this;
  }

  Kind kind_ = Kind::kOther;
  uint32_t size_ = 0;
  union {
    const Term* parts_ = nullptr;
    const char* text_;
    int64_t integer_;
  };
};

// Attributes take one value or a list of them.
inline std::span<const Term> one_or_many(const Term& term) {
  return term.is(Term::Kind::kList) ? term.list() : std::span<const Term>(&term, 1);
}

// What erl_anno keeps: a line, a line and a column, or a list of properties.
Position position_of(const Term& annotation);
Position read_position(Reader& reader);
bool is_generated(const Term& annotation);

}  // namespace vennet::beam
