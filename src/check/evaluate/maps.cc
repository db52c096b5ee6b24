#include "check/evaluate/maps.h"

#include <fmt/core.h>

#include <algorithm>

#include "check/evaluate/calls.h"
#include "check/evaluate/declared_fields.h"
#include "check/evaluate/demands.h"
#include "check/evaluate/structures.h"
#include "check/flow/report_builder.h"
#include "check/flow/tests.h"
#include "check/knowledge/abstraction.h"

namespace vennet::check {
namespace {

using core::Expr;

// A larger literal is a table, and is typed by its keys' kinds. Structs are records at any size.
constexpr size_t kLargestRecord = 64;

void report_missing_key(Frame& frame, const Value& map, Type key, const Misfit& misfit, const Expr& site) {
  if (!may_report(frame, site)) return;
  const bool is_map = has_only(misfit.offending, types::kMap);
  const report::Severity severity = severity_of(frame, misfit);
  const bool is_alternative = !is_map && severity == report::Severity::kWarning;
  ReportBuilder report(frame, is_alternative ? report::Code::kUnhandledValue : report::Code::kMissingKey,
                       severity, frame.knowledge.signature(frame.function));
  const std::string name = report.about(map).type(key);
  if (!is_map) {
    report.title(fmt::format("the key {} {} looked up in {}", name, misfit.is_always() ? "is" : "can be",
                             report.given(misfit.offending)));
  } else if (const ModuleInfo* module = struct_module(frame, misfit.offending)) {
    report.title(
        fmt::format("the struct {} has no field {}", notation::print_atom(module->facts().name), name));
  } else {
    report.title(fmt::format("the key {} {} missing", name, misfit.is_always() ? "is" : "can be"));
  }
  report.at(site, fmt::format("takes a map with the key {}", name)).found(map, misfit.offending);
  if (is_field_key(key))
    report.suggest(map_with(frame.engine, key, known().term),
                   close_structs(frame.knowledge, frame.engine, misfit.offending));
  report.emit();
}

bool has_field_among(Engine& engine, Type maps, Type keys) {
  return std::ranges::any_of(engine.maps(maps), [&](const types::MapShape& shape) {
    return std::ranges::any_of(shape.fields, [&](const types::Field& field) {
      return !field.optional && engine.overlaps(field.key, keys);
    });
  });
}

void check_computed_key(Frame& frame, const Value& map, const Value& key, const Expr& update) {
  const auto is_missing = [&](Type keys) { return frame.engine.lookup(map.type, keys).value.is_none(); };
  if (is_missing(key.type))
    return report_missing_key(frame, map, key.type, {Misfit::Degree::kAlways, map.type}, update);
  for (const Type alternative : frame.engine.members(key.is_static ? key.type : key.definite)) {
    if (is_field_key(alternative) && is_missing(alternative))
      return report_missing_key(frame, map, alternative, {Misfit::Degree::kSometimes, map.type}, update);
  }
}

Value record_of(Engine& engine, ValueSpan entries) {
  return compose(entries, [&](TypeSpan types) {
    types::MapShape shape;
    for (size_t index = 0; index < types.size(); index += 2) {
      const auto earlier = std::ranges::find(shape.fields, types[index], &types::Field::key);
      if (earlier != shape.fields.end()) shape.fields.erase(earlier);
      shape.fields.push_back({types[index], types[index + 1]});
    }
    return engine.map(shape);
  });
}

Value table_of(Frame& frame, ValueSpan entries) {
  std::array<Values, 2> columns;
  for (size_t index = 0; index < entries.size(); ++index) columns[index % 2].push_back(entries[index]);
  Kinds keys = 0;
  for (const Value& key : columns[0]) keys |= types::kinds_of(key.type);
  const Value values = summarise(frame, columns[1]);
  Value table = compose({&values, 1}, [&](TypeSpan types) {
    return frame.engine.map({.domains = {{keys, types[0]}}});
  });
  table.is_constant = std::ranges::all_of(entries, &Value::is_constant);
  return table;
}

}  // namespace

ModuleInfo* struct_module(Frame& frame, Type map) {
  if (!has_only(map, types::kMap)) return nullptr;
  const std::optional<Symbol> name = struct_name(frame.engine, map);
  ModuleInfo* module = name ? frame.knowledge.module(*name) : nullptr;
  return module != nullptr && module->facts().is_struct ? module : nullptr;
}

bool needs_undefined_field(Frame& frame, Type maps, Type added) {
  const ModuleInfo* module = struct_module(frame, maps);
  if (module == nullptr) return false;
  const auto is_possible = [&](const types::Field& field) {
    const std::optional<Symbol> name = types::as_atom(field.key);
    return field.optional || field.key == known().struct_key ||
           (name && module->find_field(*name) != nullptr) ||
           (has_some(added, types::kMap) && !frame.engine.lookup(added, field.key).optional);
  };
  return std::ranges::none_of(frame.engine.maps(maps), [&](const types::MapShape& shape) {
    return std::ranges::all_of(shape.fields, is_possible);
  });
}

Value field_of(Frame& frame, const Value& map, Type key) {
  Engine& engine = frame.engine;
  Value field = project(engine, map, [&](Type type) { return engine.lookup(type, key).value; });
  // A struct that is known by its name alone says nothing of its fields.
  if (field.is_static && field.type == known().term && !engine.lookup(map.type, known().struct_key).optional)
    field.is_static = false;
  return field;
}

Value put_field(Frame& frame, const Value& map, const Value& key, const Value& value) {
  Value updated =
      compose({{map, value}}, [&](TypeSpan types) { return frame.engine.put(types[0], key.type, types[1]); });
  // Which field of a record a computed key names is not known, so none has the value for certain.
  if (!is_field_key(key.type) && !updated.definite.is_none() &&
      has_field_among(frame.engine, map.definite, key.type))
    updated.definite = frame.engine.put(map.definite, key.type, known().term);
  updated.is_declared = map.is_declared && is_field_key(key.type);
  updated.is_constant &= key.is_constant;
  updated.is_generic |= key.is_generic;
  return updated;
}

bool require_key(Frame& frame, Value& map, Type key, const Expr& site, const Expr* written) {
  Engine& engine = frame.engine;
  check_not_opaque(frame, map, site);
  if (has_only(map.type, types::kMap) && !engine.lookup(map.type, key).optional) return true;
  const Type expected = map_with(engine, key, known().term);
  Misfit misfit;
  if (const ModuleInfo* module = struct_module(frame, map.type)) {
    const std::optional<Symbol> name = types::as_atom(key);
    if (name && module->find_field(*name) != nullptr) return true;
    misfit = {Misfit::Degree::kAlways, map.type};
  } else {
    // Without parentheses, a call on a module reads like a field.
    const bool may_be_call = site.form == core::Form::kField && !map.is_static &&
                             has_some(map.definite, types::kAtom) &&
                             !engine.overlaps(map.definite, known().falsy) && !engine.atoms(map.definite);
    if (!may_be_call) misfit = judge(frame, map, expected, {.absent_keys = map.is_declared});
  }
  if (misfit) report_missing_key(frame, map, key, misfit, site);
  if (misfit.is_always() || !engine.overlaps(map.type, expected)) return false;
  map = narrow(engine, map, expected);
  // `module.__struct__` is an old way to ask a module for its struct.
  const bool may_be_module = site.form == core::Form::kField && key == known().struct_key;
  if (written != nullptr)
    learn(frame, *written, may_be_module ? engine.unite(expected, known().module) : expected);
  return true;
}

Value evaluate_map(Frame& frame, const Expr& map) {
  Values entries;
  if (!evaluate_all(frame, map.operands, entries)) return {};
  const bool is_struct = !entries.empty() && entries[0].type == known().struct_key;
  if (const std::optional<Symbol> name = is_struct ? types::as_atom(entries[1].type) : std::nullopt) {
    check_struct_fields(frame, frame.knowledge.module(*name), map, map.operands, entries);
  }
  bool is_record = is_struct || entries.size() <= 2 * kLargestRecord;
  for (size_t index = 0; index < entries.size(); index += 2) is_record &= is_field_key(entries[index].type);
  Value value = is_record ? record_of(frame.engine, entries) : table_of(frame, entries);
  value.is_static &= frame.is_strict;
  value.is_declared = false;
  return frame.from(value, map);
}

Value evaluate_map_update(Frame& frame, const Expr& update) {
  Values parts;
  if (!evaluate_all(frame, update.operands, parts)) return {};
  Value map = parts[0];
  const Expr* written = update.operands[0];
  const std::span<Value> entries = std::span(parts).subspan(1);
  if (!require(frame, map,
               {.site = update, .written = written, .expected = known().map, .what = "this map update"}))
    return dynamic();
  if (frame.voice == Voice::kOwn)
    check_struct_fields(frame, struct_module(frame, map.type), update, update.operands.subspan(1), entries);
  for (size_t index = 0; index < entries.size(); index += 2) {
    const Value& key = entries[index];
    if (is_field_key(key.type) && !require_key(frame, map, key.type, update, written)) continue;
    if (!is_field_key(key.type)) check_computed_key(frame, map, key, update);
    map = put_field(frame, map, key, entries[index + 1]);
  }
  return frame.from(map, update, Origin::Form::kDerived);
}

Value evaluate_field(Frame& frame, const Expr& field) {
  Value map = evaluate(frame, *field.operands[0]);
  if (!map.arrives()) return {};
  if (has_only(map.type, types::kAtom) && frame.engine.overlaps(map.type, known().module))
    return call_on_module(frame, field, map, {}, {});
  const Type key = types::atom(field.name);
  if (!require_key(frame, map, key, field, field.operands[0])) return dynamic();
  const Value value = field_of(frame, map, key);
  return map.origin != nullptr && map.origin->form == Origin::Form::kParameter
             ? frame.declared(value, field, map.type)
             : frame.from(value, field, Origin::Form::kDerived);
}

}  // namespace vennet::check
