#include <absl/container/flat_hash_set.h>
#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "base/text.h"
#include "calculus/term.h"

namespace vennet::calculus {
namespace {

using Form = Term::Form;

constexpr std::string_view kKeywords[] = {"as", "else", "exists", "false", "fn",   "forall", "if",
                                          "in", "let",  "open",   "pack",  "then", "true"};
constexpr std::string_view kLongSigns[] = {"::", "->", "=>", "<:"};

// The token that the text begins with, after blanks; empty at the end.
std::string_view first_token(std::string_view text) {
  text = trim_start(text);
  size_t length = 0;
  while (length < text.size() && (is_word_byte(text[length]) || (length > 0 && text[length] == '\'')))
    ++length;
  if (length > 0) return text.substr(0, length);
  return text.substr(0, std::ranges::count(kLongSigns, text.substr(0, 2)) > 0 ? 2 : 1);
}

bool is_number(std::string_view token) {
  return !token.empty() && std::ranges::all_of(token, absl::ascii_isdigit);
}

bool is_word(std::string_view token) {
  return !token.empty() && is_word_byte(token.front()) && !absl::ascii_isdigit(token.front());
}

bool is_type_name(std::string_view token) {
  return is_word(token) && absl::ascii_isupper(token.front());
}

bool is_variable(std::string_view token) {
  return is_word(token) && !is_type_name(token) && !std::ranges::binary_search(kKeywords, token);
}

class Parser {
 public:
  Parser(std::string_view text, Arena& arena) : rest_(text), token_(first_token(text)), arena_(arena) {}

  Entry entry() {
    Entry result;
    if (begins_with_type()) {
      result.subtype = type();
      expect("<:");
      result.supertype = type();
    } else {
      result.term = term();
    }
    if (!token_.empty()) fail("the end of the entry");
    return result;
  }

 private:
  // Restores the depth of nesting when it ends.
  class Level {
   public:
    explicit Level(Parser& parser) : parser_(parser), outer_(parser.depth_) {
      if (++parser.depth_ > kDeepestNesting) throw nested_too_deeply(parser.token_);
    }
    ~Level() { parser_.depth_ = outer_; }
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;

   private:
    Parser& parser_;
    size_t outer_;
  };

  std::string_view advance() {
    const std::string_view taken = token_;
    rest_.remove_prefix(taken.data() + taken.size() - rest_.data());
    token_ = first_token(rest_);
    return taken;
  }

  bool accept(std::string_view wanted) { return token_ == wanted && !advance().empty(); }

  void expect(std::string_view wanted) {
    if (!accept(wanted)) fail(fmt::format("`{}`", wanted));
  }

  std::string_view expect(bool (*test)(std::string_view), std::string_view wanted) {
    if (!test(token_)) fail(wanted);
    return advance();
  }

  [[noreturn]] void fail(std::string_view wanted) const {
    throw Rejection{token_, token_.empty() ? fmt::format("expected {}, found the end", wanted)
                                           : fmt::format("expected {}, found `{}`", wanted, token_)};
  }

  bool begins_with_type() const {
    Parser ahead = *this;
    while (ahead.token_ == "(") ahead.advance();
    if (!ahead.accept("{"))
      return is_type_name(ahead.token_) || ahead.token_ == "forall" || ahead.token_ == "exists";
    if (ahead.advance() != "}") return ahead.token_ == ":";
    while (ahead.token_ == ")") ahead.advance();
    return ahead.token_ == "<:" || ahead.token_ == "->";
  }

  // The labels and parts of a record, whose brace is open.
  template <typename Part>
  std::pair<std::span<Symbol>, std::span<const Part*>> fields(std::string_view separator,
                                                              const Part* (Parser::*part)()) {
    std::vector<Symbol> labels;
    std::vector<const Part*> parts;
    absl::flat_hash_set<Symbol> seen;
    while (!accept("}")) {
      const std::string_view label = expect(is_word, "a field's name");
      labels.emplace_back(label);
      if (!seen.insert(labels.back()).second)
        throw Rejection{label, fmt::format("the field {} is given twice", label)};
      expect(separator);
      parts.push_back((this->*part)());
      if (token_ != "}" && !accept(",")) fail("`,` or `}`");
    }
    return {arena_.copy(labels), arena_.copy(parts)};
  }

  // Brings a type variable into scope, for the caller to take out again.
  Binder* binder(bool may_have_bound) {
    const std::string_view name = expect(is_type_name, "a type variable, such as X");
    if (name == "Int" || name == "Bool" || name == "Top")
      throw Rejection{name, fmt::format("{} is a type already", name)};
    return scope_.emplace_back(arena_.make<Binder>(name, may_have_bound && accept("<:") ? type() : &kTop));
  }

  const TypeTree* type() {
    const Level level(*this);
    if (token_ == "forall" || token_ == "exists") {
      const auto form = advance() == "forall" ? TypeTree::Form::kForall : TypeTree::Form::kExists;
      const Binder* variable = binder(true);
      expect(".");
      const TypeTree* body = type();
      scope_.pop_back();
      return make_quantified(arena_, form, variable, body);
    }
    const TypeTree* first = simple_type();
    return accept("->") ? make_arrow(arena_, first, type()) : first;
  }

  const TypeTree* simple_type() {
    if (accept("(")) {
      const TypeTree* inner = type();
      expect(")");
      return inner;
    }
    if (accept("{")) {
      const auto [labels, parts] = fields(":", &Parser::type);
      return arena_.make<TypeTree>(TypeTree::Form::kRecord, parts, labels);
    }
    const std::string_view name = expect(is_type_name, "a type");
    if (name == "Int") return &kInt;
    if (name == "Bool") return &kBool;
    if (name == "Top") return &kTop;
    const auto found = std::find_if(scope_.rbegin(), scope_.rend(),
                                    [&](const Binder* binder) { return binder->name == name; });
    if (found == scope_.rend()) throw Rejection{name, fmt::format("there is no type {}", name)};
    return arena_.make<TypeTree>(TypeTree{.form = TypeTree::Form::kVariable, .binder = *found});
  }

  // A term that began at `start` and ends with the last token taken.
  Term* make(Form form, const char* start, std::span<const Term* const> operands) {
    return arena_.make<Term>(form, std::string_view(start, rest_.data()), arena_.copy(operands));
  }

  Term* make(Form form, const char* start, std::initializer_list<const Term*> operands = {}) {
    return make(form, start, std::span(operands.begin(), operands.size()));
  }

  Symbol variable_name() { return Symbol(expect(is_variable, "a variable")); }

  const Term* term_after(std::string_view token) {
    expect(token);
    return term();
  }

  const Term* term() {
    const Level level(*this);
    const char* start = token_.data();
    const Term* first = application();
    if (token_ != "+") return first;
    std::vector<const Term*> operands{first};
    while (accept("+")) operands.push_back(application());
    return make(Form::kArithmetic, start, operands);
  }

  bool begins_operand() const {
    return token_ == "(" || token_ == "{" || is_number(token_) ||
           (is_word(token_) && token_ != "as" && token_ != "in" && token_ != "then" && token_ != "else");
  }

  const Term* application() {
    const char* start = token_.data();
    const Term* result = ascription();
    while (begins_operand()) result = make(Form::kApplication, start, {result, ascription()});
    return result;
  }

  const Term* ascription() {
    const char* start = token_.data();
    const Term* result = suffixed();
    while (accept("::")) result = with_type(Form::kAscription, start, result, "");
    return result;
  }

  Term* with_type(Form form, const char* start, const Term* operand, std::string_view closer) {
    const TypeTree* given = type();
    if (!closer.empty()) expect(closer);
    Term* result = make(form, start, {operand});
    result->type = given;
    return result;
  }

  const Term* suffixed() {
    const char* start = token_.data();
    const Term* result = primary();
    while (token_ == "." || token_ == "[") {
      if (advance() == "[") {
        result = with_type(Form::kTypeApplication, start, result, "]");
        continue;
      }
      const Symbol label(expect(is_word, "a field's name"));
      Term* projection = make(Form::kProjection, start, {result});
      projection->name = label;
      result = projection;
    }
    return result;
  }

  const Term* primary() {
    const char* start = token_.data();
    if (accept("(")) {
      const Term* inner = term();
      expect(")");
      return inner;
    }
    if (accept("{")) return record(start);
    if (accept("fn")) return is_type_name(token_) ? type_function(start) : function(start);
    if (accept("let")) return let(start);
    if (accept("if")) return make(Form::kIf, start, {term(), term_after("then"), term_after("else")});
    if (accept("pack")) return pack(start);
    if (accept("open")) return open(start);
    if (accept("true") || accept("false")) return make(Form::kBoolean, start);
    if (is_number(token_) && accept(token_)) return make(Form::kInteger, start);
    const Symbol name(expect(is_variable, "a term"));
    Term* variable = make(Form::kVariable, start);
    variable->name = name;
    return variable;
  }

  const Term* record(const char* start) {
    const auto [labels, parts] = fields("=", &Parser::term);
    Term* result = make(Form::kRecord, start, parts);
    result->labels = labels;
    return result;
  }

  const Term* function(const char* start) {
    const Symbol name = variable_name();
    if (!accept("::")) fail("`::` and the type of the whole function");
    const TypeTree* whole = type();
    Term* result = make(Form::kFunction, start, {term_after("=>")});
    result->name = name;
    result->type = whole;
    return result;
  }

  const Term* type_function(const char* start) {
    Binder* variable = binder(true);
    Term* result = make(Form::kTypeFunction, start, {term_after("=>")});
    scope_.pop_back();
    result->binder = variable;
    return result;
  }

  const Term* let(const char* start) {
    const Symbol name = variable_name();
    Term* result = make(Form::kLet, start, {term_after("="), term_after("in")});
    result->name = name;
    return result;
  }

  const Term* pack(const char* start) {
    const TypeTree* witness = type();
    const Term* contents = term_after(",");
    expect("as");
    Term* result = with_type(Form::kPack, start, contents, "");
    result->witness = witness;
    return result;
  }

  const Term* open(const char* start) {
    const Term* package = term();
    expect("as");
    Binder* variable = binder(false);
    expect(",");
    const Symbol name = variable_name();
    Term* result = make(Form::kOpen, start, {package, term_after("in")});
    scope_.pop_back();
    result->binder = variable;
    result->name = name;
    return result;
  }

  std::string_view rest_;  // All that follows the last token taken.
  std::string_view token_;
  Arena& arena_;
  size_t depth_ = 0;
  std::vector<Binder*> scope_;
};

}  // namespace

Entry parse_funsub(std::string_view text, Arena& arena) {
  return Parser(text, arena).entry();
}

}  // namespace vennet::calculus
