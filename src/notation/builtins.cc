#include "notation/builtins.h"

#include <algorithm>
#include <array>

#include "types/engine.h"

namespace vennet::notation {
namespace {

using namespace types;
using Form = TypeExpr::Form;
using Builder = const TypeExprBuilder&;

constexpr int64_t kLargestByte = 255;
constexpr int64_t kLargestCodePoint = 0x10FFFF;

template <Kinds kKinds>
const TypeExpr* kinds(Builder builder, TypeExprs /*arguments*/ = {}) {
  return builder.constant(of_kinds(kKinds));
}

template <Form kForm>
const TypeExpr* form(Builder builder, TypeExprs arguments = {}) {
  return builder.node(kForm, arguments);
}

template <int64_t kGreatest>
const TypeExpr* up_to(Builder builder, TypeExprs /*arguments*/ = {}) {
  return builder.constant(integers(0, kGreatest));
}

const TypeExpr* named_atom(Builder builder, std::string_view name) {
  return builder.constant(atom(Symbol(name)));
}

// Bare containers hold term().
const TypeExpr* argument(Builder builder, TypeExprs arguments, size_t index) {
  return index < arguments.size() ? arguments[index] : builder.node(Form::kTerm);
}

const TypeExpr* list(Builder builder, TypeExprs arguments) {
  return builder.node(Form::kList, {argument(builder, arguments, 0)});
}

const TypeExpr* proper_run(Builder builder, TypeExprs arguments) {
  return builder.node(Form::kNonEmptyList, {argument(builder, arguments, 0), kinds<kEmptyList>(builder)});
}

const TypeExpr* improper_run(Builder builder, TypeExprs arguments) {
  return builder.node(Form::kNonEmptyList, arguments);
}

const TypeExpr* any_run(Builder builder, TypeExprs arguments) {
  const TypeExpr* end =
      builder.node(Form::kUnion, {argument(builder, arguments, 1), kinds<kEmptyList>(builder)});
  return builder.node(Form::kNonEmptyList, {argument(builder, arguments, 0), end});
}

const TypeExpr* any_list(Builder builder, TypeExprs arguments) {
  return builder.node(Form::kUnion, {kinds<kEmptyList>(builder), any_run(builder, arguments)});
}

const TypeExpr* characters(Builder builder, TypeExprs /*arguments*/) {
  return builder.node(Form::kList, {up_to<kLargestCodePoint>(builder)});
}

const TypeExpr* some_characters(Builder builder, TypeExprs /*arguments*/) {
  return proper_run(builder, std::array{up_to<kLargestCodePoint>(builder)});
}

const TypeExpr* keyword(Builder builder, TypeExprs arguments) {
  return builder.node(Form::kList,
                      {builder.node(Form::kTuple, {kinds<kAtom>(builder), argument(builder, arguments, 0)})});
}

const TypeExpr* boolean(Builder builder, TypeExprs /*arguments*/) {
  static const Type booleans = Engine().unite(atom(Symbol("true")), atom(Symbol("false")));
  return builder.constant(booleans);
}

const TypeExpr* dynamic(Builder builder, TypeExprs arguments) {
  const TypeExpr* unknown = builder.node(Form::kDynamic);
  return arguments.empty() ? unknown : builder.node(Form::kIntersection, {unknown, arguments[0]});
}

template <Form kForm>
const TypeExpr* open(Builder builder, TypeExprs parts) {
  TypeExpr* result = builder.node(kForm, parts);
  result->open = true;
  return result;
}

const TypeExpr* function(Builder builder, TypeExprs /*arguments*/) {
  return open<Form::kArrow>(builder, std::array{form<Form::kTerm>(builder)});
}

const TypeExpr* any_struct(Builder builder, TypeExprs /*arguments*/) {
  const TypeExpr* tag =
      builder.node(Form::kRequiredEntry, {named_atom(builder, "__struct__"), kinds<kAtom>(builder)});
  return open<Form::kMap>(builder, {&tag, 1});
}

template <Kinds kKinds>
const TypeExpr* without_empty_string(Builder builder, TypeExprs /*arguments*/) {
  // A binary that a program builds is not known to be filled, so this could only raise false alarms.
  return kinds<kKinds>(builder);
}

struct Builtin {
  std::string_view name;
  std::array<uint8_t, 2> arities;
  const TypeExpr* (*make)(Builder, TypeExprs);
};

constexpr auto kBuiltins = std::to_array<Builtin>({
    {"any", {0, 0}, form<Form::kTerm>},
    {"arity", {0, 0}, up_to<kLargestByte>},
    {"as_boolean", {1, 1}, [](Builder, TypeExprs arguments) { return arguments[0]; }},
    {"atom", {0, 0}, kinds<kAtom>},
    {"binary", {0, 0}, kinds<kBinary>},
    {"bitstring", {0, 0}, kinds<kBinary | kBits>},
    {"bool", {0, 0}, boolean},
    {"boolean", {0, 0}, boolean},
    {"byte", {0, 0}, up_to<kLargestByte>},
    {"char", {0, 0}, up_to<kLargestCodePoint>},
    {"char_list", {0, 0}, characters},
    {"charlist", {0, 0}, characters},
    {"dynamic", {0, 1}, dynamic},
    {"empty_list", {0, 0}, kinds<kEmptyList>},
    {"empty_map", {0, 0}, form<Form::kMap>},
    {"float", {0, 0}, kinds<kFloat>},
    {"fun", {0, 0}, function},
    {"function", {0, 0}, function},
    {"identifier", {0, 0}, kinds<kPid | kPort | kReference>},
    {"integer", {0, 0}, kinds<kInteger>},
    {"iodata", {0, 0},
     [](Builder builder, TypeExprs) -> const TypeExpr* {
       static const Type iodata = Engine().unite(iolist_type(), of_kinds(kBinary));
       return builder.constant(iodata);
     }},
    {"iolist", {0, 0}, [](Builder builder, TypeExprs) { return builder.constant(iolist_type()); }},
    {"keyword", {0, 1}, keyword},
    {"list", {0, 1}, list},
    {"map", {0, 0}, open<Form::kMap>},
    {"maybe_improper_list", {0, 2}, any_list},
    {"mfa", {0, 0},
     [](Builder builder, TypeExprs) -> const TypeExpr* {
       return builder.node(Form::kTuple, {kinds<kAtom>(builder), kinds<kAtom>(builder), up_to<kLargestByte>(builder)});
     }},
    {"module", {0, 0}, kinds<kAtom>},
    {"neg_integer", {0, 0}, [](Builder builder, TypeExprs) { return builder.constant(integers({}, -1)); }},
    {"nil", {0, 0}, kinds<kEmptyList>},
    {"no_return", {0, 0}, kinds<0>},
    {"node", {0, 0}, kinds<kAtom>},
    {"non_empty_list", {1, 2},
     [](Builder builder, TypeExprs arguments) { return (arguments.size() == 1 ? proper_run : improper_run)(builder, arguments); }},
    {"non_neg_integer", {0, 0}, [](Builder builder, TypeExprs) { return builder.constant(integers(0, {})); }},
    {"none", {0, 0}, kinds<0>},
    {"nonempty_binary", {0, 0}, without_empty_string<kBinary>},
    {"nonempty_bitstring", {0, 0}, without_empty_string<kBinary | kBits>},
    {"nonempty_charlist", {0, 0}, some_characters},
    {"nonempty_improper_list", {2, 2}, improper_run},
    {"nonempty_list", {0, 1}, proper_run},
    {"nonempty_maybe_improper_list", {0, 2}, any_run},
    {"nonempty_string", {0, 0}, some_characters},
    {"number", {0, 0}, kinds<kInteger | kFloat>},
    {"pid", {0, 1},
     [](Builder builder, TypeExprs arguments) { return (arguments.empty() ? kinds<kPid> : form<Form::kPid>)(builder, arguments); }},
    {"port", {0, 0}, kinds<kPort>},
    {"pos_integer", {0, 0}, [](Builder builder, TypeExprs) { return builder.constant(integers(1, {})); }},
    {"reference", {0, 0}, kinds<kReference>},
    {"string", {0, 0}, characters},
    {"struct", {0, 0}, any_struct},
    {"term", {0, 0}, form<Form::kTerm>},
    {"timeout", {0, 0},
     [](Builder builder, TypeExprs) -> const TypeExpr* {
       return builder.node(Form::kUnion, {named_atom(builder, "infinity"), builder.constant(integers(0, {}))});
     }},
    {"tuple", {0, 0}, open<Form::kTuple>},
});
static_assert(std::ranges::is_sorted(kBuiltins, {}, &Builtin::name));

Type make_iolist() {
  Engine engine;
  const Symbol self("#iolist");
  const Type element = engine.unite(std::array{integers(0, kLargestByte), of_kinds(kBinary), variable(self)});
  const Type run = engine.non_empty_list(element, of_kinds(kBinary | kEmptyList));
  const Binding equation{self, engine.unite(of_kinds(kEmptyList), run)};
  return engine.tie({&equation, 1}).value().front();
}

}  // namespace

Type iolist_type() {
  static const Type iolist = make_iolist();
  return iolist;
}

TypeExpr* TypeExprBuilder::node(Form form, TypeExprs parts) const {
  return arena_.make<TypeExpr>(TypeExpr{.form = form, .position = position_, .parts = arena_.copy(parts)});
}

TypeExpr* TypeExprBuilder::node(Form form, std::initializer_list<const TypeExpr*> parts) const {
  return node(form, TypeExprs(parts.begin(), parts.size()));
}

const TypeExpr* TypeExprBuilder::constant(Type type) const {
  TypeExpr* result = node(Form::kConstant);
  result->constant = type;
  return result;
}

const TypeExpr* TypeExprBuilder::bits(int64_t size, int64_t unit) const {
  if (size == 0 && unit == 0) return constant(string(Symbol("")));
  return constant(of_kinds(size % 8 == 0 && unit % 8 == 0 ? kBinary : kBinary | kBits));
}

const TypeExpr* TypeExprBuilder::builtin(std::string_view name, TypeExprs arguments) const {
  const auto* found = std::ranges::lower_bound(kBuiltins, name, {}, &Builtin::name);
  if (found == kBuiltins.end() || found->name != name) return nullptr;
  const bool fits = arguments.size() == found->arities[0] || arguments.size() == found->arities[1];
  return fits ? found->make(*this, arguments) : nullptr;
}

}  // namespace vennet::notation
