#include "ruby/rbs/parser.h"

#include <absl/strings/ascii.h>

#include <algorithm>

#include "base/text.h"
#include "ruby/rbs/scanner.h"

namespace vennet::ruby::rbs {
namespace {

using profile::ParameterKind;

// Of types and of declarations. Real signatures stay below ten.
constexpr uint32_t kMaxNesting = 100;

Type untyped() {
  return {.name = "untyped"};
}

Type proc_of(MethodType type) {
  return {.kind = Type::Kind::kProc, .proc = std::make_shared<MethodType>(std::move(type))};
}

class Parser {
 public:
  explicit Parser(std::string_view text, bool skims = false) : scanner_(text), skims_(skims) {}

  void expect_end() const {
    if (!scanner_.at_end()) scanner_.fail("the end");
  }

  Type type() {
    const Nested nested(*this);
    return joined("|", Type::Kind::kUnion, &Parser::intersection);
  }

  std::vector<MethodType> overloads(bool& extends) {
    std::vector<MethodType> types;
    do {
      const std::vector<std::string_view> notes = annotations();
      extends = scanner_.accept("...");
      if (extends) break;
      types.push_back(method_type());
      types.back().implies_nil = std::count(notes.begin(), notes.end(), "implicitly-returns-nil") > 0;
    } while (scanner_.accept("|"));
    return types;
  }

  std::vector<Declaration> declarations(bool is_nested) {
    const Nested nested(*this);
    std::vector<Declaration> members;
    while (is_nested ? !scanner_.accept_word("end") : !scanner_.at_end()) {
      if (scanner_.accept_word("public") || scanner_.accept_word("private")) continue;
      if (!is_nested && scanner_.accept_word("use")) {
        use_directive(members);
        continue;
      }
      Declaration& member = members.emplace_back();
      member.annotations = annotations();
      if (!scanner_.accept_word("public")) scanner_.accept_word("private");
      member.line = scanner_.line();
      declaration(member);
    }
    return members;
  }

 private:
  class Nested {
   public:
    explicit Nested(Parser& parser) : depth_(parser.depth_) {
      if (++depth_ > kMaxNesting)
        throw SyntaxError{parser.scanner_.line(), "nested more than 100 levels deep"};
    }
    ~Nested() { --depth_; }

   private:
    uint32_t& depth_;
  };

  template <typename Item>
  void list_until(std::string_view closer, Item item) {
    while (!scanner_.accept(closer)) {
      item();
      if (!scanner_.accept(",")) return scanner_.expect(closer);
    }
  }

  Type joined(std::string_view mark, Type::Kind kind, Type (Parser::*part)()) {
    Type first = (this->*part)();
    if (scanner_.peek() != mark[0]) return first;
    Type whole{.kind = kind};
    whole.arguments.push_back(std::move(first));
    while (scanner_.accept(mark)) whole.arguments.push_back((this->*part)());
    return whole;
  }

  Type intersection() { return joined("&", Type::Kind::kIntersection, &Parser::optional); }

  Type optional() {
    const Nested nested(*this);
    Type inner = simple();
    if (!scanner_.is_on_same_line() || !scanner_.accept("?")) return inner;
    Type outer{.kind = Type::Kind::kOptional};
    outer.arguments.push_back(std::move(inner));
    return outer;
  }

  Type simple() {
    const char next = scanner_.peek();
    if (scanner_.accept("(")) {
      Type inner = type();
      scanner_.expect(")");
      return inner;
    }
    if (next == '[') return {.kind = Type::Kind::kTuple, .arguments = type_arguments()};
    if (scanner_.accept("{")) return record();
    if (scanner_.accept("^")) return proc_of(function(true));
    if (next == '"' || next == '\'') return {Type::Kind::kString, scanner_.quoted()};
    if (next == '-' || next == '+' || absl::ascii_isdigit(next))
      return {Type::Kind::kInteger, scanner_.integer()};
    if (next == ':' && scanner_.peek(1) != ':') return symbol();
    if (scanner_.accept_word("singleton")) {
      scanner_.expect("(");
      Type singleton{Type::Kind::kSingleton, scanner_.qualified_name()};
      scanner_.expect(")");
      type_arguments();
      return singleton;
    }
    return named();
  }

  Type named() {
    Type type{.name = scanner_.qualified_name()};
    if (scanner_.is_on_same_line()) type.arguments = type_arguments();
    return type;
  }

  Type symbol() {
    scanner_.expect(":");
    const char next = scanner_.peek();
    if (next == '"' || next == '\'') return {Type::Kind::kSymbol, scanner_.quoted()};
    return {Type::Kind::kSymbol,
            next == '@' || next == '$' ? scanner_.variable_name() : scanner_.method_name()};
  }

  std::vector<Type> type_arguments() {
    std::vector<Type> arguments;
    if (scanner_.accept("[")) list_until("]", [&] { arguments.push_back(type()); });
    return arguments;
  }

  Type record() {
    Type record{.kind = Type::Kind::kRecord};
    list_until("}", [&] {
      const bool is_optional = scanner_.accept("?");
      if (scanner_.at_keyword()) {
        record.arguments.push_back({Type::Kind::kSymbol, scanner_.keyword()});
      } else {
        record.arguments.push_back(optional());
        scanner_.expect("=>");
      }
      Type value = type();
      record.arguments.push_back(is_optional ? Type{.kind = Type::Kind::kOptional, .arguments = {value}}
                                             : value);
    });
    return record;
  }

  std::vector<TypeParameter> type_parameters() {
    std::vector<TypeParameter> parameters;
    if (!scanner_.accept("[")) return parameters;
    list_until("]", [&] {
      scanner_.accept_word("unchecked");
      if (!scanner_.accept_word("in")) scanner_.accept_word("out");
      TypeParameter& parameter = parameters.emplace_back(TypeParameter{scanner_.word()});
      if (scanner_.accept(">")) type();
      if (scanner_.accept("<")) parameter.bound.push_back(type());
      if (scanner_.accept(">")) type();
      if (scanner_.accept("=")) type();
    });
    return parameters;
  }

  MethodType method_type() {
    const size_t start = scanner_.offset();
    std::vector<TypeParameter> parameters = type_parameters();
    MethodType type = function(true);
    type.type_parameters = std::move(parameters);
    type.text = scanner_.text_since(start);
    return type;
  }

  MethodType function(bool may_take_block) {
    MethodType function;
    if (scanner_.accept("(")) list_until(")", [&] { parameter(function.parameters); });
    if (scanner_.accept("[")) {
      scanner_.expect("self");
      scanner_.expect(":");
      function.self.push_back(type());
      scanner_.expect("]");
    }
    if (may_take_block && (scanner_.peek() == '?' || scanner_.peek() == '{')) {
      const bool is_optional = scanner_.accept("?");
      scanner_.expect("{");
      function.parameters.push_back({ParameterKind::kBlock, is_optional, {}, proc_of(this->function(false))});
      scanner_.expect("}");
    }
    scanner_.expect("->");
    function.result = optional();
    return function;
  }

  void parameter(std::vector<Parameter>& parameters) {
    Parameter parameter{.is_optional = scanner_.accept("?")};
    if (parameter.is_optional && scanner_.peek() == ')') {
      parameters.push_back({.kind = ParameterKind::kRest, .type = untyped()});
      parameters.push_back({.kind = ParameterKind::kKeywordRest, .type = untyped()});
      return;
    }
    if (scanner_.accept("**")) {
      parameter.kind = ParameterKind::kKeywordRest;
    } else if (scanner_.accept("*")) {
      parameter.kind = ParameterKind::kRest;
    } else if (scanner_.at_keyword()) {
      parameter.kind = ParameterKind::kKeyword;
      parameter.name = scanner_.keyword();
    }
    parameter.type = type();
    if (scanner_.peek() != ',' && scanner_.peek() != ')') {
      const std::string_view name = scanner_.word();
      if (parameter.name.empty()) parameter.name = name;
    }
    parameters.push_back(std::move(parameter));
  }

  std::vector<std::string_view> annotations() {
    std::vector<std::string_view> notes;
    while (scanner_.peek() == '%' && scanner_.peek(1) == 'a') notes.push_back(scanner_.annotation());
    return notes;
  }

  // `use A::B as C` and `use A::*` become aliases, the second with the name "*".
  void use_directive(std::vector<Declaration>& members) {
    do {
      Declaration alias{.kind = Declaration::Kind::kUse, .target = scanner_.qualified_name()};
      alias.name = alias.target.substr(alias.target.rfind(':') + 1);
      if (scanner_.accept("::*")) alias.name = "*";
      if (scanner_.accept_word("as")) alias.name = scanner_.word();
      members.push_back(std::move(alias));
    } while (scanner_.accept(","));
  }

  void declaration(Declaration& member) {
    using Kind = Declaration::Kind;
    const std::string_view word = scanner_.peek_word();
    if (scanner_.accept_word("def")) return method(member);
    if (scanner_.accept_word("class")) return module(member, Kind::kClass);
    if (scanner_.accept_word("module")) return module(member, Kind::kModule);
    if (scanner_.accept_word("interface")) return module(member, Kind::kInterface);
    if (scanner_.accept_word("alias")) return alias(member);
    if (scanner_.accept_word("type")) return type_alias(member);
    if (word == "include" || word == "extend" || word == "prepend") {
      scanner_.word();
      member.kind = word == "include" ? Kind::kInclude : word == "extend" ? Kind::kExtend : Kind::kPrepend;
      member.types.push_back(named());
      return;
    }
    if (word == "attr_reader" || word == "attr_writer" || word == "attr_accessor") {
      attribute(member);
    } else if (word == "self" || scanner_.peek() == '@' || scanner_.peek() == '$') {
      receiver(member);
      member.kind = scanner_.peek() == '$' ? Kind::kGlobal : Kind::kVariable;
      member.name = scanner_.variable_name();
    } else if (absl::ascii_isupper(scanner_.peek()) || scanner_.peek() == ':') {
      member.kind = Kind::kConstant;
      member.name = scanner_.qualified_name();
    } else {
      scanner_.fail("a declaration");
    }
    scanner_.expect(":");
    member.types.push_back(type());
  }

  void receiver(Declaration& member) {
    if (scanner_.accept("self.")) {
      member.on_instance = false;
      member.on_singleton = true;
    } else if (scanner_.accept("self?.")) {
      member.on_singleton = true;
    }
  }

  void attribute(Declaration& member) {
    const std::string_view word = scanner_.word();
    member.kind = Declaration::Kind::kAttribute;
    member.reads = word != "attr_writer";
    member.writes = word != "attr_reader";
    receiver(member);
    member.name = scanner_.method_name();
    if (scanner_.accept("(")) list_until(")", [&] { scanner_.variable_name(); });
  }

  void method(Declaration& member) {
    member.kind = Declaration::Kind::kMethod;
    receiver(member);
    member.name = scanner_.method_name();
    scanner_.expect(":");
    if (skims_ && scanner_.is_on_same_line()) {
      member.unparsed = scanner_.indented_lines();
      member.extends_overloads = contains(member.unparsed, "| ...");
      return;
    }
    member.overloads = overloads(member.extends_overloads);
  }

  void alias(Declaration& member) {
    member.kind = Declaration::Kind::kAlias;
    receiver(member);
    member.name = scanner_.method_name();
    receiver(member);
    member.target = scanner_.method_name();
  }

  void type_alias(Declaration& member) {
    member.kind = Declaration::Kind::kTypeAlias;
    member.name = scanner_.qualified_name();
    member.type_parameters = type_parameters();
    scanner_.expect("=");
    member.types.push_back(type());
  }

  void module(Declaration& member, Declaration::Kind kind) {
    member.kind = kind;
    member.name = scanner_.qualified_name();
    if (scanner_.accept("=")) {
      member.kind = Declaration::Kind::kModuleAlias;
      member.target = scanner_.qualified_name();
      return;
    }
    const size_t start = scanner_.offset();
    member.type_parameters = type_parameters();
    if (!member.type_parameters.empty()) member.type_parameters_text = scanner_.text_since(start);
    if (scanner_.accept("<")) member.types.push_back(named());
    if (scanner_.peek(1) != ':' && scanner_.accept(":")) {
      do {
        member.types.push_back(named());
      } while (scanner_.accept(","));
    }
    member.members = declarations(true);
  }

  Scanner scanner_;
  bool skims_;
  uint32_t depth_ = 0;
};

}  // namespace

std::vector<Declaration> parse_declarations(std::string_view text) {
  return Parser(text).declarations(false);
}

std::vector<Declaration> skim_declarations(std::string_view text) {
  return Parser(text, true).declarations(false);
}

std::vector<MethodType> parse_overloads(std::string_view text) {
  Parser parser(text);
  bool extends = false;
  std::vector<MethodType> overloads = parser.overloads(extends);
  parser.expect_end();
  return overloads;
}

Type parse_type(std::string_view text) {
  Parser parser(text);
  Type type = parser.type();
  parser.expect_end();
  return type;
}

}  // namespace vennet::ruby::rbs
