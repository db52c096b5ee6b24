// The Lowerer's tools: making Exprs and functions, and finding variables.

#include <fmt/core.h>

#include <algorithm>

#include "base/files.h"
#include "base/input_error.h"
#include "ruby/lower/lowerer.h"

namespace vennet::ruby {

using profile::Expr;
using profile::kNoSlot;

namespace {

constexpr std::string_view kSelfName = "self";
constexpr std::string_view kBlockName = "&";

// Library methods without arguments that give another value each time.
bool changes_receiver(std::string_view name) {
  constexpr std::string_view kNames[] = {"pop",  "shift",    "gets", "getc", "getbyte",
                                         "read", "readline", "next", "call", "new"};
  return name.ends_with('!') || std::count(std::begin(kNames), std::end(kNames), name) > 0;
}

}  // namespace

void lower(SourceFile& file) {
  try {
    const Parsed parsed(read_text(file.path), display_path(file.path));
    Lowerer(file, parsed).lower_file({});
  } catch (const InputError& error) {
    file.problems.emplace_back(error.what());
  }
}

bool lower_evaluated(SourceFile& file, std::string text, Scope& outer, Module& module) {
  try {
    const Parsed parsed(std::move(text), display_path(file.path));
    if (parsed.root().has_error()) return false;
    Lowerer(file, parsed).lower_file({.kind = Scope::Kind::kClass, .parent = &outer, .module = &module});
    return file.problems.empty();
  } catch (const InputError&) {
    return false;
  }
}

void Lowerer::lower_file(Scope outermost) {
  const Node root = parsed_.root();
  std::deque<Node> beginnings;
  for (const Node node : root.descendants()) {
    if (kind_of(node) == NodeKind::kHeredocBeginning) beginnings.push_back(node);
    if (kind_of(node) != NodeKind::kHeredocBody || beginnings.empty()) continue;
    heredocs_[beginnings.front().text().data()] = node;
    beginnings.pop_front();
  }
  scope_ = &file_.scopes.emplace_back(std::move(outermost));
  scope_->source = &file_;
  // Code in a string also sees the variables around that string, which look like calls here.
  if (scope_->parent != nullptr) guard_depth_ = 1;
  file_.top = &function(Code::Kind::kTop, root, Symbol("<main>"), false, [&] { return statements(root); });
  if (root.has_error() && file_.problems.empty())
    note_error(root.first_error().position(), "that statement is left out");
}

void Lowerer::note_error(Position position, std::string_view consequence) {
  file_.problems.push_back(fmt::format("{}:{}:{}: this does not parse as Ruby, so {}",
                                       display_path(file_.path), position.line, position.column,
                                       consequence));
}

Expr* Lowerer::make(Op op, Node at, Operands operands) {
  ++builder_->code->size;
  return file_.arena.make<Expr>(
      Expr{.op = op, .position = at.position(), .operands = file_.arena.copy(operands)});
}

Expr* Lowerer::primitive(Primitive code, Node at, Operands operands, Symbol name) {
  Expr* expr = make(Op::kPrimitive, at, operands);
  expr->code = static_cast<uint16_t>(code);
  expr->name = name;
  if (guard_depth_ > 0) expr->flags |= kIsGuarded;
  if (builder_->branch_depth > 0) expr->flags |= kIsConditional;
  return expr;
}

Expr* Lowerer::shaped(Primitive code, Node at, const Expr* first, const Call& call, Symbol name) {
  Exprs operands = call.operands;
  if (first != nullptr) operands.insert(operands.begin(), first);
  Expr* expr = primitive(code, at, operands, name);
  expr->data = file_.arena.make<CallShape>(file_.arena.copy(call.shapes));
  return expr;
}

Expr* Lowerer::test(Test code, Node at, Operands operands) {
  Exprs all(operands.begin(), operands.end());
  all[0] = narrowable(all[0], at);
  Expr* expr = make(Op::kTest, at, all);
  expr->code = static_cast<uint16_t>(code);
  return expr;
}

// A test of `event[0]` or `event[:type]` against a symbol narrows `event` too.
const Expr* Lowerer::case_equals(Node at, const Expr* subject, const Expr* pattern) {
  const Expr* whole = test(Test::kCaseEquals, at, {subject, pattern});
  const Expr& read = subject->op == Op::kPath ? *subject->operands[0] : *subject;
  const auto is_constant = [](const Expr* expr, Literal kind) {
    return expr->op == Op::kConstant && static_cast<Literal>(expr->code) == kind;
  };
  const bool is_tag =
      read.op == Op::kPrimitive && read.name.text() == "[]" && read.operands.size() == 2 &&
      read.operands[0]->op == Op::kLocal && is_constant(pattern, Literal::kSymbol) &&
      (is_constant(read.operands[1], Literal::kInteger) || is_constant(read.operands[1], Literal::kSymbol));
  return is_tag ? both(at, test(Test::kHasTag, at, {read.operands[0], read.operands[1], pattern}), whole)
                : whole;
}

const Expr* Lowerer::literal(Literal code, Node at, std::string_view name) {
  Expr* expr = make(Op::kConstant, at);
  expr->code = static_cast<uint16_t>(code);
  if (code >= Literal::kSymbol) expr->name = Symbol(name);
  if (code == Literal::kSymbol) file_.symbols.insert(expr->name);
  return expr;
}

const Expr* Lowerer::sequence(Node at, const Exprs& items) {
  return items.size() == 1 ? items[0] : make(Op::kSequence, at, items);
}

const Expr* Lowerer::load(uint32_t slot, Node at) {
  Expr* expr = make(Op::kLocal, at);
  expr->slot = slot;
  return expr;
}

const Expr* Lowerer::store(uint32_t slot, Node at, const Expr* value) {
  Expr* expr = make(Op::kAssign, at, {value});
  expr->slot = slot;
  return expr;
}

const Expr* Lowerer::self(Node at) {
  return load(builder_->code->self_slot, at);
}

// The enclosing method gets a block parameter when its body first needs one.
const Expr* Lowerer::block_variable(Node at) {
  Builder* method = builder_;
  while (method->outer != nullptr) method = method->outer;
  if (method->code->kind != Code::Kind::kMethod) return literal(Literal::kUnknown, at);
  if (!method->variables.contains(kBlockName)) {
    Builder* const current = std::exchange(builder_, method);
    add_parameter(kBlockName, profile::ParameterKind::kBlock);
    builder_ = current;
  }
  return load(find_variable(*builder_, kBlockName), at);
}

// An Expr for `value` that can be evaluated again and again, after `setup`.
const Expr* Lowerer::stable(const Expr* value, Node at, Exprs& setup) {
  if (value->op == Op::kLocal || value->op == Op::kConstant || value->op == Op::kPath) return value;
  if (value->op == Op::kAssign) {
    setup.push_back(value);
    return load(value->slot, at);
  }
  const uint32_t slot = new_slot();
  setup.push_back(store(slot, at, value));
  return load(slot, at);
}

uint32_t Lowerer::declare(std::string_view name) {
  return builder_->variables[name] = new_slot();
}

uint32_t Lowerer::find_variable(Builder& builder, std::string_view name) {
  if (const auto found = builder.variables.find(name); found != builder.variables.end()) return found->second;
  const uint32_t outer_slot = builder.outer != nullptr ? find_variable(*builder.outer, name) : kNoSlot;
  if (outer_slot == kNoSlot) return kNoSlot;
  const uint32_t slot = builder.code->slot_count++;
  builder.code->captures.push_back({outer_slot, slot});
  return builder.variables[name] = slot;
}

const Expr* Lowerer::assign_variable(std::string_view name, Node at, const Expr* value) {
  uint32_t slot = find_variable(*builder_, name);
  if (slot == kNoSlot) slot = declare(name);
  uint32_t inner = slot;
  for (Builder* builder = builder_; builder != nullptr; builder = builder->outer) {
    auto& captures = builder->code->captures;
    const auto capture =
        std::find_if(captures.begin(), captures.end(), [&](const auto& each) { return each.slot == inner; });
    if (capture == captures.end()) break;
    capture->is_assigned = true;
    inner = capture->outer_slot;
  }
  return store(slot, at, value);
}

// The slot that narrows what `read` reads: a variable with a sigil, or `a.b` or `a[key]` on something
// that can itself be narrowed.
uint32_t Lowerer::path_slot(const Expr& read, bool create) {
  if (read.op != Op::kPrimitive || (!create && builder_->paths.empty())) return kNoSlot;
  const auto code = static_cast<Primitive>(read.code);
  Symbol name = read.name;
  if (code == Primitive::kSend && read.operands.size() == 2 && name.text() == "[]") {
    const Expr& key = *read.operands[1];
    if (key.op != Op::kConstant || static_cast<Literal>(key.code) >= Literal::kInstance) return kNoSlot;
    name = Symbol(fmt::format("[{}{}]", key.code, key.name.text()));
  } else if (code != Primitive::kGetVariable &&
             (code != Primitive::kSend || read.operands.size() != 1 || changes_receiver(name.text()))) {
    return kNoSlot;
  }
  const Expr& base = *read.operands[0];
  const uint32_t base_slot =
      base.op == Op::kLocal || base.op == Op::kPath ? base.slot : path_slot(base, create);
  if (base_slot == kNoSlot) return kNoSlot;
  if (const auto found = builder_->paths.find({base_slot, name}); found != builder_->paths.end())
    return found->second;
  if (!create) return kNoSlot;
  builder_->code->paths.push_back({new_slot(), base_slot});
  return builder_->paths[{base_slot, name}] = builder_->code->paths.back().slot;
}

// Only places that something tests or assigns get slots, which keeps states small.
const Expr* Lowerer::through_path(const Expr* read, Node at) {
  const uint32_t slot = path_slot(*read, false);
  if (slot == kNoSlot) return read;
  Expr* path = make(Op::kPath, at, {read});
  path->slot = slot;
  return path;
}

const Expr* Lowerer::narrowable(const Expr* subject, Node at) {
  path_slot(*subject, true);
  return through_path(subject, at);
}

Code& Lowerer::function(Code::Kind kind, Node at, Symbol name, bool sees_outer,
                        absl::FunctionRef<const Expr*()> body) {
  Code& code = file_.codes.emplace_back();
  code.kind = kind;
  code.name = name;
  code.file = Symbol(file_.path);
  code.position = at.position();
  code.source = &file_;
  code.scope = scope_;
  code.is_block = kind == Code::Kind::kBlock;
  code.enclosing_method = kind == Code::Kind::kMethod ? &code
                          : sees_outer                ? builder_->code->enclosing_method
                                                      : nullptr;
  Builder builder{.code = &code, .outer = sees_outer ? builder_ : nullptr};
  if (kind == Code::Kind::kBlock) builder.flags = builder_->flags;
  Builder* const enclosing = std::exchange(builder_, &builder);
  code.self_slot = sees_outer ? find_variable(builder, kSelfName) : declare(kSelfName);
  code.body = body();
  builder_ = enclosing;
  // A method's size is what each of its contexts costs, and that includes its blocks.
  if (sees_outer) builder_->code->size += code.size;
  return code;
}

const Expr* Lowerer::closure(Code& code, Node at) {
  Expr* expr = make(Op::kClosure, at);
  expr->function = &code;
  return expr;
}

}  // namespace vennet::ruby
