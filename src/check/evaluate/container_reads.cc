#include <fmt/core.h>

#include "check/evaluate/containers.h"
#include "check/evaluate/demands.h"
#include "check/evaluate/intrinsics.h"
#include "check/evaluate/lookups.h"
#include "check/evaluate/maps.h"
#include "check/flow/report_builder.h"

namespace vennet::check {
namespace {

constexpr int64_t kLargestWrittenIndex = 32;

std::optional<Lookup> look_up(Frame& frame, const Call& call, Layout layout) {
  const bool is_list = layout == Layout::kKeywords;
  const auto container =
      take_container(frame, call, container_index(layout), is_list ? known().proper_list : known().map);
  Value key = call.arguments[key_index(layout)];
  if (!container || (is_list && !require(frame, key, argument_demand(call, 1, known().atom))))
    return std::nullopt;
  Lookup lookup =
      is_list ? look_in_keyword_list(frame, *container, key) : look_in_map(frame, *container, key);
  lookup.found.is_generic |= container->is_generic;
  return lookup;
}

template <Layout kLayout>
Answer get(Frame& frame, const Call& call) {
  const std::optional<Lookup> lookup = look_up(frame, call, kLayout);
  return lookup ? or_else(frame, *lookup, fallback_value(frame, call)) : dynamic();
}

// Its result says in so many words that the key may be absent.
template <Layout kLayout>
Answer fetch(Frame& frame, const Call& call) {
  std::optional<Lookup> lookup = look_up(frame, call, kLayout);
  if (!lookup) return dynamic();
  if (lookup->found.arrives())
    lookup->found = tuple_of(frame.engine, {{atom_value(frame, known().ok), lookup->found}});
  if (lookup->absence == Lookup::Absence::kPossible) lookup->absence = Lookup::Absence::kDefinite;
  // A key that is surely there, or surely not, is often tested for all the same.
  Value result = or_else(frame, *lookup, atom_value(frame, known().error));
  result.is_constant = lookup->absence == Lookup::Absence::kNever ||
                       (!lookup->found.arrives() && call.arguments[0].is_constant);
  return result;
}

template <Layout kLayout>
Answer fetch_or_raise(Frame& frame, const Call& call) {
  if (kLayout == Layout::kKeywords) {
    const std::optional<Lookup> lookup = look_up(frame, call, kLayout);
    return lookup && lookup->found.arrives() ? lookup->found : dynamic();
  }
  const std::optional<Value> map = take_map_with_key(frame, call, kLayout);
  const Value found = map ? look_in_map(frame, *map, call.arguments[key_index(kLayout)]).found : Value();
  return found.arrives() ? found : dynamic();
}

// A list may be too short for an index that is written out. A computed one is most likely known to fit.
Answer at(Frame& frame, const Call& call) {
  Engine& engine = frame.engine;
  const std::optional<int64_t> index = types::as_integer(call.arguments[1].type);
  if (!index || *index < 0 || *index > kLargestWrittenIndex || !call.arguments[1].is_constant)
    return std::nullopt;
  Value rest = call.arguments[0];
  if (!has_only(rest.type, kListKinds)) return std::nullopt;
  check_not_opaque(frame, rest, call.site);
  bool may_end = has_some(rest.type, types::kEmptyList);
  for (int64_t skipped = 0; skipped < *index && rest.arrives(); ++skipped) {
    rest = project(engine, rest, [&](Type type) { return engine.tail(type); });
    may_end |= has_some(rest.type, types::kEmptyList);
  }
  const Value found = project(engine, rest, [&](Type type) { return engine.head(type); });
  return may_end || !found.arrives() ? frame.join(found, atom_value(frame, known().nil)) : found;
}

void check_implements_access(Frame& frame, const Call& call, const Value& maps) {
  static const core::FunctionName fetch{Symbol("fetch"), 2};
  const ModuleInfo* module = struct_module(frame, maps.type);
  frame.task.has_hidden_callee |= module != nullptr;
  if (module == nullptr || module->find_function(fetch) != nullptr || !may_report(frame, call.site)) return;
  const bool is_certain = maps.type == call.arguments[0].type;
  if (!is_certain && maps.definite.is_none()) return;
  ReportBuilder report(frame, report::Code::kMissingImplementation,
                       is_certain ? report::Severity::kError : report::Severity::kWarning);
  report
      .title(
          fmt::format("the struct {} does not implement Access", notation::print_atom(module->facts().name)))
      .at(call.site.position, "read its fields with a dot")
      .found(call.arguments[0], {})
      .emit();
}

Answer access(Frame& frame, const Call& call) {
  Engine& engine = frame.engine;
  const auto container =
      take_container(frame, call, 0, engine.unite(known().nil, types::of_kinds(kListKinds | types::kMap)));
  if (!container) return dynamic();
  Value key = call.arguments[1];
  if (has_only(container->type, kListKinds) && !require(frame, key, argument_demand(call, 1, known().atom)))
    return dynamic();
  const Value missing = fallback_value(frame, call);
  Value result;
  if (const Value maps = narrow(engine, *container, known().map); maps.arrives()) {
    const bool is_struct = !engine.lookup(maps.type, known().struct_key).optional;
    if (is_struct) check_implements_access(frame, call, maps);
    result = is_struct ? dynamic() : or_else(frame, look_in_map(frame, maps, key), missing);
  }
  if (result.type == known().term && result.definite.is_none())
    return Value{.type = known().term, .is_static = result.is_static, .is_generic = container->is_generic};
  if (const Value lists = narrow(engine, *container, types::of_kinds(kListKinds)); lists.arrives()) {
    Lookup lookup = look_in_keyword_list(frame, lists, key);
    if (lists.definite.is_none() && lookup.absence == Lookup::Absence::kDefinite)
      lookup.absence = Lookup::Absence::kPossible;
    result = frame.join(result, or_else(frame, lookup, missing));
  }
  if (const Value nothing = narrow(engine, *container, known().nil); nothing.arrives()) {
    const auto absence = nothing.definite.is_none() ? Lookup::Absence::kPossible : Lookup::Absence::kDefinite;
    result =
        frame.join(result, or_else(frame, {.absence = absence, .is_static = nothing.is_static}, missing));
  }
  result.is_generic |= container->is_generic;
  return result;
}

constexpr IntrinsicEntry kEntries[] = {
    {"Elixir.Access", "get", 2, access},
    {"Elixir.Access", "get", 3, access},
    {"Elixir.Enum", "at", 2, at},
    {"Elixir.Keyword", "get", 2, get<Layout::kKeywords>},
    {"Elixir.Keyword", "get", 3, get<Layout::kKeywords>},
    {"Elixir.Keyword", "fetch", 2, fetch<Layout::kKeywords>},
    {"Elixir.Keyword", "fetch!", 2, fetch_or_raise<Layout::kKeywords>},
    {"Elixir.Map", "get", 2, get<Layout::kMapFirst>},
    {"Elixir.Map", "get", 3, get<Layout::kMapFirst>},
    {"Elixir.Map", "fetch", 2, fetch<Layout::kMapFirst>},
    {"Elixir.Map", "fetch!", 2, fetch_or_raise<Layout::kMapFirst>},
    {"erlang", "map_get", 2, fetch_or_raise<Layout::kKeyFirst>},
    {"maps", "get", 2, fetch_or_raise<Layout::kKeyFirst>},
    {"maps", "get", 3, get<Layout::kKeyFirst>},
    {"maps", "find", 2, fetch<Layout::kKeyFirst>},
};

}  // namespace

std::span<const IntrinsicEntry> reading_intrinsics() {
  return kEntries;
}

}  // namespace vennet::check
