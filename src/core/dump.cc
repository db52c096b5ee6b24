#include "core/dump.h"

#include <fmt/core.h>

#include <array>

#include "core/names.h"

namespace vennet::core {
namespace {

constexpr std::array kFormNames = {
    "atom",      "integer", "big-integer", "float",         "string",  "foreign",      "variable",
    "_",         "pin",     "tuple",       "list",          "cons",    "map",          "update",
    "binary",    "segment", "field",       "match",         "block",   "case",         "if",
    "||",        "&&",      "or",          "and",           "one-of",  "with",         "bind",
    "for",       "reduce",  "generator",   "bit-generator", "receive", "try",          "handlers",
    "exception", "fn",      "&",           "call",          "apply",   "dynamic-call", "unsupported"};
static_assert(kFormNames.size() == static_cast<size_t>(Form::kUnsupported) + 1);

constexpr std::array kSegmentNames = {"integer", "float", "binary", "bits", "code-point"};

std::string_view short_name(Symbol module) {
  return without_elixir_prefix(module.text());
}

class Printer {
 public:
  explicit Printer(bool in_lines) : in_lines_(in_lines) {}

  std::string take() { return std::move(text_); }

  void function(const FunctionHead& head, const Body& body) {
    text_ += fmt::format("\n{} {}/{}{}", head.exported ? "public" : "private", head.name.name.text(),
                         head.name.arity, head.fills_defaults ? " defaults" : "");
    marks(head.position, head.generated);
    clauses(body.clauses);
    text_ += '\n';
  }

  void expr(const Expr& node) {
    if (leaf(node)) return;
    text_ += '(';
    text_ += title(node);
    marks(node.position, node.generated);
    const bool breaks = node.form == Form::kBlock || node.form == Form::kIf || node.form == Form::kWith ||
                        node.form == Form::kFor || node.form == Form::kTry;
    ++depth_;
    for (const Expr* operand : node.operands) {
      separate(breaks);
      expr(*operand);
    }
    --depth_;
    clauses(node.clauses);
    text_ += ')';
  }

 private:
  bool leaf(const Expr& node) {
    switch (node.form) {
      case Form::kAtom:
        text_ += fmt::format(":{}", node.name.text());
        return true;
      case Form::kInteger:
        text_ += std::to_string(node.integer);
        return true;
      case Form::kVariable:
        text_ += fmt::format("{}#{}", node.name.text(), node.integer);
        return true;
      case Form::kWildcard:
        text_ += '_';
        return true;
      case Form::kString:
        text_ +=
            node.name ? fmt::format("\"{}\"", node.name.text()) : fmt::format("<{} bytes>", node.integer);
        return true;
      case Form::kFunctionRef:
        text_ += fmt::format("&{}.{}/{}", short_name(node.module), node.name.text(), node.integer);
        return true;
      default:
        return false;
    }
  }

  static std::string title(const Expr& node) {
    if (node.form == Form::kCall) {
      return node.local ? std::string(node.name.text())
                        : fmt::format("{}.{}", short_name(node.module), node.name.text());
    }
    if (node.form == Form::kSegment) {
      const std::string size = node.integer >= 0             ? std::to_string(node.integer)
                               : node.integer == kWholeBytes ? "8n"
                                                             : "n";
      return fmt::format("{}:{}", kSegmentNames.at(static_cast<size_t>(node.segment)), size);
    }
    const char* form = kFormNames.at(static_cast<size_t>(node.form));
    return node.name ? fmt::format("{} {}", form, node.name.text()) : form;
  }

  void clauses(std::span<const Clause> all) {
    ++depth_;
    for (const Clause& one : all) {
      separate(one.body != nullptr);
      clause(one);
    }
    --depth_;
  }

  void clause(const Clause& one) {
    text_ += "[clause";
    marks(one.position, one.generated);
    for (const Expr* pattern : one.patterns) part(" ", *pattern);
    for (const Expr* guard : one.guards) part(" when ", *guard);
    if (one.body != nullptr) part(" -> ", *one.body);
    text_ += ']';
  }

  void part(std::string_view before, const Expr& node) {
    text_ += before;
    expr(node);
  }

  void marks(Position position, bool generated) {
    if (generated) text_ += '~';
    if (!in_lines_ || position == last_position_) return;
    last_position_ = position;
    text_ += fmt::format("@{}", position.line);
    if (position.column != 0) text_ += fmt::format(":{}", position.column);
  }

  void separate(bool breaks) { text_ += breaks && in_lines_ ? "\n" + std::string(2 * depth_, ' ') : " "; }

  bool in_lines_;
  std::string text_;
  size_t depth_ = 0;
  Position last_position_;
};

}  // namespace

std::string dump(const Module& module) {
  Printer printer(true);
  for (const FunctionHead& head : module.functions()) {
    if (const Body* body = module.body(head)) printer.function(head, *body);
  }
  return fmt::format("module {}\n{}", short_name(module.facts().name), printer.take());
}

std::string dump(const Expr& expr) {
  Printer printer(false);
  printer.expr(expr);
  return printer.take();
}

}  // namespace vennet::core
