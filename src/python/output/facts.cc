#include "python/output/facts.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/files.h"
#include "python/run/spelling.h"
#include "report/json.h"

namespace vennet::python {
namespace {

// Items within items, and all the items of one variable. More would be data rather than structure.
constexpr size_t kMaxItemDepth = 3;
constexpr size_t kMaxItems = 32;

// Names a class of another module in full, since there are no imports to tell.
class FactSpeller final : public Speller {
 public:
  FactSpeller(Runtime& runtime, const Module& module) : Speller(runtime), module_(module) {}

 private:
  std::string class_name(PyClass& type) override {
    if (type.module == &module_ || type.module == &runtime_.library.builtins())
      return Speller::class_name(type);
    return fmt::format("{}.{}", runtime_.library.public_module(type), type.local_name.text());
  }

  const Module& module_;
};

class FactWriter {
 public:
  FactWriter(Runtime& runtime, Module& module)
      : runtime_(runtime), module_(module), file_(display_path(module.path)), speller_(runtime, module) {}

  void write(std::vector<std::string>& lines) {
    LoweredModule& code = runtime_.lowered(module_);
    for (PyFunction& function : code.functions) {
      if (function.scope->is_function() && !function.contexts.empty()) add_function(function);
    }
    for (const Observation& assignment : code.assignments) {
      const Value value = profile::Interpreter::recorded(*assignment.record);
      if (value.empty()) continue;
      items_ = 0;
      add_variable(assignment, std::string(assignment.target.text()), value, 0);
    }
    std::ranges::stable_sort(facts_, {}, &Fact::first);
    for (Fact& fact : facts_) lines.push_back(std::move(fact.second));
  }

 private:
  using Fact = std::pair<Position, std::string>;

  void add(Node place, const char* kind, const Scope& scope, std::string name, Value value) {
    const Position position = place.position();
    facts_.emplace_back(position, report::render_json({{"file", file_},
                                                       {"line", position.line},
                                                       {"column", position.column},
                                                       {"kind", std::string(kind)},
                                                       {"scope", std::string(scope.name.text())},
                                                       {"name", std::move(name)},
                                                       {"type", speller_.spell(value)}}));
  }

  void add_function(PyFunction& function) {
    const Scope& scope = *function.scope;
    const Node name = part(scope.node, Part::kName);
    add(name ? name : scope.node, "return", scope, std::string(name.text()), result_of(runtime_, function));
    size_t index = 0;
    for (const ParameterSyntax& parameter : parameters_of(scope.node)) {
      add(parameter.name, "parameter", scope, std::string(parameter.name.text()),
          parameter_of(runtime_, function, index++));
    }
  }

  void add_variable(const Observation& place, const std::string& name, Value value, size_t depth) {
    add(place.target, depth == 0 ? "variable" : "item", *place.scope, name, value);
    if (depth == kMaxItemDepth) return;
    for (const auto& [key, item] : items_of(value)) {
      if (!item.empty() && ++items_ <= kMaxItems)
        add_variable(place, fmt::format("{}[{}]", name, key), item, depth + 1);
    }
  }

  // What the containers are known to hold at particular indices or keys.
  std::vector<std::pair<std::string, Value>> items_of(Value containers) {
    std::vector<std::pair<std::string, Value>> items;
    const auto note = [&](const std::string& key, const Cell& cell) {
      auto item = std::ranges::find(items, key, &std::pair<std::string, Value>::first);
      if (item == items.end()) item = items.emplace(item, key, Value());
      runtime_.universe.add(item->second, cell.value);
    };
    for (const Object* container : containers) {
      if (container->contents == nullptr || !container->contents->is_shaped) return {};
      size_t index = 0;
      for (const Cell* cell : container->contents->positions) note(std::to_string(index++), *cell);
      for (const auto& [key, cell] : container->contents->fields) {
        if (key == runtime_.other_keys) continue;
        note(fmt::format("{0}{1}{0}", key->type == &runtime_.classes.string ? "'" : "", key->text.text()),
             *cell);
      }
    }
    return items;
  }

  Runtime& runtime_;
  Module& module_;
  std::string file_;
  FactSpeller speller_;
  std::vector<Fact> facts_;
  size_t items_ = 0;
};

}  // namespace

void add_facts(Runtime& runtime, Module& module, std::vector<std::string>& lines) {
  FactWriter(runtime, module).write(lines);
}

}  // namespace vennet::python
