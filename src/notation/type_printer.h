#pragma once

#include <limits>
#include <string>
#include <vector>

#include "notation/printer.h"
#include "types/shape.h"

namespace vennet::notation {

// How much of a type is shown.
struct Detail {
  size_t depth = std::numeric_limits<size_t>::max();
  size_t items = std::numeric_limits<size_t>::max();  // Members of a union, or fields of a map.
};

// Prints one type. type_printer.cc has the set operators and scalars; shape_printer.cc the structures.
class TypePrinter {
 public:
  // `aliases` are the ones worth using, the larger first.
  TypePrinter(types::Engine& engine, Dialect dialect, std::span<const Alias> aliases, Detail detail)
      : engine_(engine), dialect_(dialect), aliases_(aliases), detail_(detail) {}

  std::string print(types::Type type) { return phrase(type).text; }
  bool has_elided() const { return has_elided_; }
  // Members are printed before the surplus is dropped, which takes exponential time in a syntax tree's type.
  bool has_given_up() const { return parts_printed_ > kMostParts; }

 private:
  static constexpr size_t kMostParts = 400;

  // The loosest operator that is outside all brackets.
  enum class Binding : uint8_t { kOr, kAnd, kAtomic };

  struct Phrase {
    std::string text;
    Binding binding = Binding::kAtomic;
  };
  using Phrases = std::vector<Phrase>;
  using Texts = std::vector<std::string>;

  // A recursive type that is being printed.
  struct Enclosing {
    const types::Node* node;
    bool is_named = false;
  };

  bool is_exact() const { return dialect_ == Dialect::kSignature; }
  bool is_erlang() const { return dialect_ == Dialect::kErlangSpec; }
  bool may_elide() const { return detail_.depth != Detail().depth; }

  Phrase phrase(types::Type type);
  Phrase reference(types::Type type);
  Phrase unfolded(types::Type type);
  Phrase summand(const types::Summand& summand);
  std::string variable(Symbol name) const;
  types::Type take_aliases(types::Type type, Phrases& members);
  Phrase ground(types::Type type);

  Phrase join_or(Phrases members);
  Phrase join_and(const Phrases& parts) const;
  Phrase negated(const Phrase& operand) const;
  Phrase all_but(std::string whole, Phrases exceptions);
  void shorten(Texts& items);

  void add_atoms(const types::Node& node, Phrases& members);
  void add_integers(const types::Node& node, Phrases& members);
  void add_binaries(const types::Node& node, Phrases& members);

  // A part of a structure, one level down.
  std::string part(types::Type type);
  Texts parts(std::span<const types::Field> slots);

  void add_lists(const types::Node& node, Phrases& members);
  void add_structures(const types::Node& node, types::Kind kind, Phrases& members);
  Phrase clause(const types::Clause& clause);
  std::string literal(const types::Literal& literal);
  std::string tuple(const types::Literal& tuple);
  std::string proper_list(types::Type element);
  std::string run(types::Type element, types::Type terminator);
  std::string cells(const types::Literal& first);
  std::string map(const types::Literal& map);
  std::string field(const types::Field& field);
  std::string domain(const types::KeyDomain& domain);
  std::string arrow(const types::Literal& arrow);

  types::Engine& engine_;
  Dialect dialect_;
  std::span<const Alias> aliases_;
  Detail detail_;
  size_t depth_ = 0;
  size_t parts_printed_ = 0;
  bool has_elided_ = false;
  std::vector<Enclosing> enclosing_;
};

}  // namespace vennet::notation
