#include "elixir/ast.h"

#include <algorithm>
#include <utility>

#include "beam/limits.h"

namespace vennet::elixir {
namespace {

using beam::Reader;
using beam::Tag;
using Kind = Node::Kind;

// Macros can put anything in metadata, so a value of another kind is no damage.
uint32_t read_number(Reader& reader) {
  if (reader.peek() == Tag::kByte || reader.peek() == Tag::kInteger) {
    return static_cast<uint32_t>(std::max<int64_t>(reader.integer().value_or(0), 0));
  }
  reader.skip();
  return 0;
}

std::string_view read_name(Reader& reader) {
  if (reader.at_atom()) return reader.atom();
  reader.skip();
  return {};
}

Author author_of(std::string_view context) {
  if (context == "nil") return Author::kUser;
  return context == "Elixir.Kernel" || context.starts_with("elixir_") ? Author::kKernel : Author::kMacro;
}

// Reads a keyword list of metadata. `read_other` may take the value of a key that Meta has no use for.
template <typename ReadOther>
void read_meta(Reader& reader, Meta& meta, const ReadOther& read_other) {
  // Code that is expanded twice has its keys twice, and the first counts.
  bool has_version = false;
  reader.each_element([&] {
    if (reader.peek() != Tag::kTuple) return reader.skip();
    const uint32_t size = reader.tuple();
    if (size != 2 || !reader.at_atom()) return reader.skip(size);
    const std::string_view key = reader.atom();
    if (key == "line") {
      const uint32_t line = read_number(reader);
      if (meta.position.line == 0) meta.position.line = line;
    } else if (key == "column") {
      meta.position.column = read_number(reader);
    } else if (key == "version") {
      const uint32_t version = read_number(reader);
      if (!std::exchange(has_version, true)) meta.version = version;
    } else if (key == "generated") {
      meta.generated = read_name(reader) == "true";
    } else if (key == "context") {
      meta.author = author_of(read_name(reader));
    } else if (key == "no_parens") {
      meta.no_parens = read_name(reader) == "true";
    } else if (key == "optimize_boolean") {
      meta.optimize_boolean = read_name(reader) == "true";
    } else if (key == "keep") {
      meta.author = Author::kMacro;
      reader.skip();
    } else if (!read_other(key)) {
      reader.skip();
    }
  });
}

class NodeReader {
 public:
  NodeReader(Reader& reader, Arena& arena) : reader_(reader), arena_(arena) {}

  void read(Node& node) {
    if (reader_.at_atom()) {
      node.kind = Kind::kAtom;
      node.text = reader_.atom();
      return;
    }
    switch (reader_.peek()) {
      case Tag::kTuple:
        return read_tuple(node);
      case Tag::kNil:
      case Tag::kList:
      case Tag::kByteList:
        node.kind = Kind::kList;
        read_list(node);
        return borrow_line(node);
      case Tag::kByte:
      case Tag::kInteger:
      case Tag::kBig:
      case Tag::kLargeBig:
        return set_integer(node, reader_.integer());
      case Tag::kBinary:
        node.kind = Kind::kString;
        node.text = reader_.binary();
        return;
      case Tag::kFloat:
      case Tag::kTextFloat:
        node.kind = Kind::kFloat;
        break;
      default:
        break;
    }
    reader_.skip();
  }

 private:
  void read_tuple(Node& node) {
    const uint32_t size = reader_.tuple();
    if (size == 2) {
      node.kind = Kind::kPair;
      read_arguments(node, 2);
      return borrow_line(node);
    }
    if (size != 3) return reader_.skip(size);
    if (reader_.at_atom()) {
      node.kind = Kind::kForm;
      node.text = reader_.atom();
    } else {
      node.kind = Kind::kCall;
      read_arguments(node, 1);
      node.callee = node.arguments.data();
    }
    read_meta(reader_, node.meta, [&](std::string_view key) { return key == "super" && read_super(node); });
    if (node.is(Kind::kForm) && reader_.at_atom()) return read_context(node);
    read_list(node);
  }

  bool read_super(Node& node) {
    if (!node.is_form("super")) return false;
    reader_.expect_tuple(2);
    node.kind = Kind::kSuper;
    node.meta.calls_macro = reader_.atom().starts_with("defmacro");
    node.text = reader_.atom();
    return true;
  }

  void read_context(Node& variable) {
    variable.kind = Kind::kVariable;
    variable.meta.author = author_of(reader_.atom());
    variable.has_user_variable = variable.meta.author == Author::kUser;
    variable.has_macro_variable = variable.meta.author == Author::kMacro;
  }

  void read_list(Node& node) {
    if (reader_.peek() != Tag::kByteList) {
      read_arguments(node, reader_.list());
      return reader_.expect_nil();
    }
    const std::string_view bytes = reader_.byte_list();
    const std::span<Node> elements = make_arguments(node, bytes.size());
    for (size_t index = 0; index < bytes.size(); ++index) {
      set_integer(elements[index], static_cast<uint8_t>(bytes[index]));
    }
  }

  void read_arguments(Node& node, size_t count) {
    const beam::Nesting nesting(depth_, beam::kMaxTermDepth);
    for (Node& argument : make_arguments(node, count)) {
      read(argument);
      node.has_user_variable |= argument.has_user_variable;
      node.has_macro_variable |= argument.has_macro_variable;
    }
  }

  std::span<Node> make_arguments(Node& node, size_t count) {
    beam::count_terms(nodes_, count);
    const std::span<Node> arguments = arena_.make_array<Node>(count);
    node.arguments = arguments;
    return arguments;
  }

  // Lists and pairs have no metadata, but what they hold may tell their line.
  static void borrow_line(Node& node) {
    for (const Node& argument : node.arguments) {
      node.meta.position.line = argument.meta.position.line;
      if (node.meta.position.line != 0) return;
    }
  }

  static void set_integer(Node& node, std::optional<int64_t> value) {
    node.kind = value ? Kind::kInteger : Kind::kBigInteger;
    node.integer = value.value_or(0);
  }

  Reader& reader_;
  Arena& arena_;
  int depth_ = 0;
  size_t nodes_ = 0;
};

}  // namespace

const Node* Node::find(std::string_view key) const {
  for (const Node& pair : arguments) {
    if (pair.is(Kind::kPair) && pair[0].is_atom(key)) return &pair[1];
  }
  return nullptr;
}

DefinitionMeta read_definition_meta(Reader& reader) {
  DefinitionMeta meta;
  read_meta(reader, meta, [&](std::string_view key) {
    if (key == "defaults") {
      meta.defaults = read_number(reader);
      return true;
    }
    if (key != "file" || reader.peek() != Tag::kTuple) return false;
    reader.expect_tuple(2);
    meta.file = reader.binary();
    meta.line_in_file = read_number(reader);
    return true;
  });
  return meta;
}

ClauseNodes read_clause(Reader& reader, Arena& arena) {
  ClauseNodes clause;
  reader.expect_tuple(4);
  clause.meta = read_definition_meta(reader);
  NodeReader nodes(reader, arena);
  nodes.read(clause.patterns);
  nodes.read(clause.guards);
  nodes.read(clause.body);
  return clause;
}

}  // namespace vennet::elixir
