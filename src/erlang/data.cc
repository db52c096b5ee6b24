// Tuples, lists, maps and binaries, and the patterns over them.

#include <algorithm>

#include "beam/constants.h"
#include "erlang/lowering.h"

namespace vennet::erlang {

using beam::ExprList;
using core::Expr;
using core::Form;

// Each link of the chain is a level of nesting; a longer update is a merge.
constexpr size_t kLongestPutChain = 32;

// Null for a form of another kind.
const Expr* Lowering::data(const Term& form, Part part) {
  if (const Expr* constant = literal(form)) return constant;
  const std::string_view tag = form[0].atom();
  if (tag == "tuple") return build_.node(Form::kTuple, site_, parts(form[2].list(), part));
  if (tag == "cons") return list(form, part);
  if (tag == "record") return record(form, part);
  if (tag == "record_index") return record_index(form);
  if (tag == "map") return map(form[2].list(), part);
  if (tag != "bin") return nullptr;
  ExprList segments;
  for (const Term& element : form[2].list()) segments.push_back(segment(element, part));
  if (segments.empty()) return build_.string("", site_);
  const Expr* first = segments[0]->operands[0];
  return segments.size() == 1 && first->form == Form::kString ? first
                                                              : build_.node(Form::kBinary, site_, segments);
}

ExprList Lowering::parts(Terms forms, Part part) {
  ExprList lowered;
  for (const Term& form : forms) lowered.push_back((this->*part)(form));
  return lowered;
}

const Expr* Lowering::list(const Term& form, Part part) {
  ExprList heads;
  const Term* cell = &form;
  for (; cell->is_tagged("cons"); cell = &(*cell)[3]) heads.push_back((this->*part)((*cell)[2]));
  return build_.cons(std::move(heads), (this->*part)(*cell), site_);
}

const Expr* Lowering::map(Terms fields, Part part) {
  ExprList operands;
  for (const Term& field : fields) {
    operands.push_back(expr(field[2]));
    operands.push_back((this->*part)(field[3]));
  }
  return build_.map(operands, site_);
}

// Each `=>` is a call of maps:put, and each run of `:=` an update.
const Expr* Lowering::map_update(const Term& form) {
  ExprList pending{expr(form[2])};
  const Terms fields = form[3].list();
  if (fields.size() > kLongestPutChain)
    return build_.call("maps", "merge", {pending[0], map(fields, &Lowering::expr)}, site_);
  for (const Term& field : fields) {
    const Expr* key = expr(field[2]);
    const Expr* value = expr(field[3]);
    if (field.is_tagged("map_field_exact")) {
      pending.insert(pending.end(), {key, value});
      continue;
    }
    const Expr* so_far = pending.size() == 1 ? pending[0] : build_.node(Form::kMapUpdate, site_, pending);
    pending = {build_.call("maps", "put", {key, value, so_far}, site_)};
  }
  return pending.size() == 1 && !fields.empty() ? pending[0] : build_.node(Form::kMapUpdate, site_, pending);
}

const Expr* Lowering::segment(const Term& form, Part part) {
  const beam::SiteScope visit = enter(form);
  beam::SegmentSpec spec;
  for (const Term& specifier : form[4].parts()) {
    if (specifier.is_tagged("unit")) spec.unit = specifier[1].integer();
    if (specifier.is(Term::Kind::kAtom)) spec.add(specifier.atom());
  }
  if (!form[3].is_atom("default")) spec.size = expr(form[3]);
  if (!form[2].is_tagged("string")) return build_.segment((this->*part)(form[2]), spec, site_);

  // The bytes are those of the text only for plain ASCII and for /utf8.
  const std::string text = form[2][2].string();
  const bool is_plain =
      form[3].is_atom("default") && form[4].is_atom("default") && text.size() == form[2][2].size();
  const bool is_utf8 = form[4].size() == 1 && form[4][0].is_atom("utf8");
  Expr* string = build_.string(text, site_);
  if (is_plain || is_utf8) return build_.segment(string, {}, site_);
  string->name = {};
  string->integer = static_cast<int64_t>(form[2][2].size());
  Expr* segment = build_.node(Form::kSegment, site_, {string});
  segment->segment = core::SegmentType::kBinary;
  segment->integer = form[3].is_atom("default") ? core::kWholeBytes : core::kAnyBits;
  return segment;
}

core::ExprSlice Lowering::head(Terms patterns, bool shadows) {
  first_visible_ = shadows ? bound_.size() : 0;
  return build_.copy(parts(patterns, &Lowering::pattern));
}

const Expr* Lowering::pattern(const Term& form) {
  const beam::SiteScope visit = enter(form);
  if (form.is_tagged("var")) return bind(form[2].atom());
  if (form.is_tagged("match")) return build_.node(Form::kMatch, site_, {pattern(form[2]), pattern(form[3])});
  if (const Expr* built = data(form, &Lowering::pattern)) return built;
  if (!form.is_tagged("op")) return build_.unsupported("pattern", site_);
  if (!form[2].is_atom("++")) return constant_pattern(form);
  const Expr* prefix = pattern(form[3]);
  return build_.cons(ExprList(prefix->operands.begin(), prefix->operands.end()), pattern(form[4]), site_);
}

// Arithmetic on literals, as macros leave it.
const Expr* Lowering::constant_pattern(const Term& form) {
  if (const std::optional<int64_t> value = beam::constant_integer(form, depth_))
    return build_.integer(*value, site_);
  const Expr* value = operation(form);
  return value->form == Form::kCall ? build_.node(Form::kPin, site_, {value}) : value;
}

const Expr* Lowering::bind(std::string_view name) {
  if (name == "_") return build_.node(Form::kWildcard, site_);
  const auto is_named = [&](const Binding& binding) { return binding.name == name; };
  if (std::ranges::any_of(std::span(bound_).subspan(first_visible_), is_named)) {
    return build_.node(Form::kPin, site_, {variable(name)});
  }
  const auto shared = std::ranges::find_if(shared_, is_named);
  bound_.push_back({name, shared != shared_.end() ? shared->slot : build_.new_slot()});
  return build_.variable(Symbol(name), bound_.back().slot, site_);
}

// The node serves both to bind the variable and to use it.
const Expr* Lowering::temporary() {
  return build_.variable(Symbol("_"), build_.new_slot(), {site_.position, true});
}

}  // namespace vennet::erlang
