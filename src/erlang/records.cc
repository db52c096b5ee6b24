// A record is a tuple with its name in front. A native record is a map with its name under kNativeRecordKey.

#include <algorithm>

#include "erlang/lowering.h"

namespace vennet::erlang {
namespace {

using beam::ExprList;
using beam::Term;
using core::Expr;
using core::Form;
using Record = beam::Typespecs::Record;

// What `name = value` gives for a field, or `_ = value` for the name "_".
const Term* value_of(std::string_view name, const Term& fields) {
  for (const Term& field : fields.list()) {
    if (field[2][2].is_atom(name)) return &field[3];
  }
  return nullptr;
}

// In the tuple, from 0.
size_t index_of(const Record& record, const Term& field) {
  const auto found = std::ranges::find(record.fields, field[2].symbol(), &beam::Typespecs::RecordField::name);
  if (found == record.fields.end()) beam::damaged("a record has no such field");
  return static_cast<size_t>(found - record.fields.begin()) + 1;
}

const Expr* tuple_of(const Record& record, const ExprList& elements, beam::Builder& build, beam::Site site) {
  Expr* tuple = build.node(Form::kTuple, site, elements);
  tuple->name = record.type_name;
  return tuple;
}

// The pattern of any such record.
ExprList shape_of(const Record& record, beam::Builder& build, beam::Site site) {
  ExprList elements(record.fields.size() + 1, build.node(Form::kWildcard, site));
  elements[0] = build.atom(record.name, site);
  return elements;
}

}  // namespace

// Null for a native one, which may also be named `{Module, Name}`, or `[]` for any.
const Record* Lowering::tuple_record(const Term& name) {
  const Record* found = name.is(Term::Kind::kAtom) ? surroundings_.typespecs.record(name.symbol()) : nullptr;
  return found != nullptr && !found->native ? found : nullptr;
}

const Expr* Lowering::record(const Term& form, Part part) {
  const Record* declared = tuple_record(form[2]);
  if (declared == nullptr) return native_record(form, part);
  const bool is_pattern = part == &Lowering::pattern;
  const Term* others = value_of("_", form[3]);
  ExprList elements{build_.atom(declared->name, site_)};
  for (const beam::Typespecs::RecordField& field : declared->fields) {
    const Term* value = value_of(field.name.text(), form[3]);
    if (value == nullptr) value = others;
    if (value != nullptr) {
      elements.push_back((this->*part)(*value));
    } else {
      elements.push_back(is_pattern ? build_.node(Form::kWildcard, site_) : initial_value(field));
    }
  }
  return tuple_of(*declared, elements, build_, site_);
}

const Expr* Lowering::initial_value(const beam::Typespecs::RecordField& field) {
  if (field.initial == nullptr) return atom("undefined");
  const Scope scope(*this);
  // The default's variables are its own.
  Bindings outer = std::exchange(bound_, {});
  const bool was_in_default = std::exchange(in_default_, true);
  const Expr* value = expr(*field.initial);
  in_default_ = was_in_default;
  bound_ = std::move(outer);
  return value;
}

const Expr* Lowering::native_key() {
  has_native_records_ = true;
  return atom(beam::kNativeRecordKey);
}

const Expr* Lowering::map_test(const Term& argument) {
  const Expr* subject = expr(argument);
  const Expr* is_native = build_.call("erlang", "is_map_key", {native_key(), subject}, site_);
  return build_.node(
      Form::kAnd, site_,
      {build_.call("erlang", "is_map", {subject}, site_), build_.call("erlang", "not", {is_native}, site_)});
}

const Expr* Lowering::native_shape(const Term& name) {
  const Term& own_name = name.is(Term::Kind::kTuple) ? name[1] : name;
  const Expr* tag =
      own_name.is(Term::Kind::kAtom) ? atom(own_name.atom()) : build_.node(Form::kWildcard, site_);
  return build_.node(Form::kMap, site_, {native_key(), tag});
}

const Expr* Lowering::native_record(const Term& form, Part part) {
  const core::Exprs shape = native_shape(form[2])->operands;
  ExprList operands(shape.begin(), shape.end());
  for (const Term& field : form[3].list()) {
    operands.push_back(atom(field[2][2].atom()));
    operands.push_back((this->*part)(field[3]));
  }
  if (part == &Lowering::pattern) return build_.node(Form::kMap, site_, operands);
  const Record* declared =
      form[2].is(Term::Kind::kAtom) ? surroundings_.typespecs.record(form[2].symbol()) : nullptr;
  if (declared == nullptr) {
    // Another module's defaults are filled in when the code runs.
    const Expr* defaults = build_.node(Form::kForeign, site_);
    return build_.call("maps", "merge", {defaults, build_.node(Form::kMap, site_, operands)}, site_);
  }
  for (const beam::Typespecs::RecordField& field : declared->fields) {
    if (value_of(field.name.text(), form[3]) != nullptr) continue;
    operands.insert(operands.end(), {build_.atom(field.name, site_), initial_value(field)});
  }
  return build_.node(Form::kMap, site_, operands);
}

// `{name, _, Kept} = Original, {name, New, Kept}`
const Expr* Lowering::record_update(const Term& form) {
  const Expr* original = expr(form[2]);
  const Record* declared = tuple_record(form[3]);
  if (declared == nullptr) {
    ExprList operands{build_.node(Form::kMatch, site_, {native_shape(form[3]), original})};
    for (const Term& field : form[4].list())
      operands.insert(operands.end(), {atom(field[2][2].atom()), expr(field[3])});
    return build_.node(Form::kMapUpdate, site_, operands);
  }
  ExprList before = shape_of(*declared, build_, site_);
  ExprList after(before.size(), nullptr);
  after[0] = before[0];
  for (const Term& field : form[4].list()) after[index_of(*declared, field[2])] = expr(field[3]);
  for (size_t index = 1; index < after.size(); ++index) {
    if (after[index] == nullptr) after[index] = before[index] = temporary();
  }
  const Expr* opening =
      build_.node(Form::kMatch, site_, {tuple_of(*declared, before, build_, site_), original});
  return build_.node(Form::kBlock, site_, {opening, tuple_of(*declared, after, build_, site_)});
}

// `element(Index, {name, _, _} = Record)`, and in a guard, which has no matches, `element(Index, Record)`.
const Expr* Lowering::record_field(const Term& form) {
  const Expr* subject = expr(form[2]);
  const Record* declared = tuple_record(form[3]);
  if (!in_guard_) {
    const Expr* shape = declared != nullptr
                            ? tuple_of(*declared, shape_of(*declared, build_, site_), build_, site_)
                            : native_shape(form[3]);
    subject = build_.node(Form::kMatch, site_, {shape, subject});
  }
  if (declared == nullptr) return build_.call("erlang", "map_get", {atom(form[4][2].atom()), subject}, site_);
  const auto position = static_cast<int64_t>(index_of(*declared, form[4])) + 1;
  return build_.call("erlang", "element", {build_.integer(position, site_), subject}, site_);
}

const Expr* Lowering::record_index(const Term& form) {
  const Record* declared = tuple_record(form[2]);
  if (declared == nullptr) beam::damaged("a record is not declared");
  return build_.integer(static_cast<int64_t>(index_of(*declared, form[3])) + 1, site_);
}

const Expr* Lowering::record_info(Terms arguments) {
  const Record* declared = tuple_record(arguments[1][2]);
  if (declared == nullptr) beam::damaged("a record is not declared");
  if (arguments[0][2].is_atom("size"))
    return build_.integer(static_cast<int64_t>(declared->fields.size()) + 1, site_);
  ExprList fields;
  for (const beam::Typespecs::RecordField& field : declared->fields)
    fields.push_back(build_.atom(field.name, site_));
  return build_.node(Form::kList, site_, fields);
}

// is_record as the tests that it stands for. Null unless the name is a literal.
const Expr* Lowering::record_test(Terms arguments) {
  const auto is_name = [](const Term& form) { return form.is_tagged("atom"); };
  if (arguments.empty() || (arguments.size() > 1 && !is_name(arguments[1]))) return nullptr;
  const Record* declared = arguments.size() == 2 ? tuple_record(arguments[1][2]) : nullptr;
  const bool is_native = declared == nullptr && (arguments.size() < 3 || is_name(arguments[2]));
  // In a guard a subject can be repeated, since it has no effects. Elsewhere it gets a name.
  const Expr* value = expr(arguments[0]);
  const Expr* subject = in_guard_ || value->form == Form::kVariable ? value : temporary();
  const auto both = [&](const Expr* left, const Expr* right) {
    return build_.node(Form::kAnd, site_, {left, right});
  };
  const auto ask = [&](std::string_view name, beam::Builder::Operands operands) {
    return build_.call("erlang", name, operands, site_);
  };
  const Expr* test = nullptr;
  if (is_native) {
    const Expr* key = native_key();
    test = both(ask("is_map", {subject}), ask("is_map_key", {key, subject}));
    if (arguments.size() > 1)
      test = both(test, ask("=:=", {ask("map_get", {key, subject}), expr(arguments.back())}));
  } else {
    const Expr* size = declared != nullptr
                           ? build_.integer(static_cast<int64_t>(declared->fields.size()) + 1, site_)
                           : expr(arguments[2]);
    test = both(both(ask("is_tuple", {subject}), ask("=:=", {ask("tuple_size", {subject}), size})),
                ask("=:=", {ask("element", {build_.integer(1, site_), subject}), expr(arguments[1])}));
  }
  if (subject == value) return test;
  return build_.node(Form::kBlock, site_, {build_.node(Form::kMatch, site_, {subject, value}), test});
}

}  // namespace vennet::erlang
