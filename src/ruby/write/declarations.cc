#include "ruby/write/declarations.h"

#include <absl/algorithm/container.h>
#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include "base/files.h"
#include "report/json.h"
#include "ruby/write/methods.h"

namespace vennet::ruby {
namespace {

// Aliases of aliases, and delegations to delegations.
constexpr size_t kMaxForwardings = 4;

constexpr std::string_view kAnySignature = "(*untyped) -> untyped";

// RBS has no way to spell a constant or a variable whose name is not ASCII.
bool is_ascii(std::string_view text) {
  return absl::c_all_of(text, [](char each) { return absl::ascii_isascii(each); });
}

std::string method_name(Symbol name) {
  constexpr std::string_view kOperators[] = {"[]=", "[]", "<=>", "===", "==", "=~", "!=", "!~", "!",  "<<",
                                             "<=",  "<",  ">>",  ">=",  ">",  "**", "*",  "+@", "-@", "+",
                                             "-",   "/",  "%",   "&",   "|",  "^",  "~",  "`"};
  const std::string_view text = name.text();
  const bool is_marked = text.ends_with('?') || text.ends_with('!') || text.ends_with('=');
  const bool is_plain = is_identifier(is_marked ? text.substr(0, text.size() - 1) : text) ||
                        absl::c_linear_search(kOperators, text);
  return is_plain ? std::string(text) : fmt::format("`{}`", text);
}

Module& attached_or_self(Module& module) {
  return module.attached != nullptr ? *module.attached : module;
}

std::string_view receiver_prefix(const Method& method) {
  return method.is_module_function ? "self?." : method.owner->attached != nullptr ? "self." : "";
}

// Whether a hand-written RBS file has it, so that it may not be declared again.
bool is_in_rbs_file(const Method& method) {
  return !method.declared.empty() && (method.code == nullptr || method.code->annotation == nullptr ||
                                      method.declared[0].syntax != method.code->annotation->overloads.data());
}

}  // namespace

Declarations DeclarationWriter::write(const SourceFile& file) {
  if (file.scopes.empty()) return {};
  file_ = &file;
  Body top{world_.object(), {}, Speller(machine_, {}, true)};
  Body object{world_.object(), {&world_.object()}, Speller(machine_, {&world_.object()}, true)};
  write_items(file.scopes.front(), top, object);
  if (!object.lines.empty()) {
    Lines methods = std::exchange(object.lines, {});
    write_shared(object);
    absl::c_move(methods, std::back_inserter(object.lines));
    close("class Object", object, top.lines);
  }
  absl::c_move(top.speller.take_aliases(), std::back_inserter(top.lines));
  absl::c_move(std::exchange(foreign_, {}), std::back_inserter(top.lines));
  std::string text;
  if (const auto libraries = std::exchange(machine_.named_libraries, {});
      !libraries.empty() && !top.lines.empty()) {
    text = fmt::format("# Needs the signatures of: {}\n", fmt::join(libraries, ", "));
  }
  for (size_t index = 0; index < top.lines.size(); ++index) {
    const std::string& line = top.lines[index];
    if (index > 0 &&
        (top.lines[index - 1] == "end" || line.starts_with("class ") || line.starts_with("module ")))
      text += '\n';
    text += line + '\n';
  }
  return {std::move(text), std::exchange(records_, {})};
}

void DeclarationWriter::close(const std::string& heading, Body& body, Lines& lines) {
  lines.push_back(heading);
  for (const std::string& line : body.speller.take_aliases()) lines.push_back("  " + line);
  for (const std::string& line : body.lines) lines.push_back("  " + line);
  lines.emplace_back("end");
}

void DeclarationWriter::write_module(const Scope& scope, Body& outer) {
  Module& module = *scope.module;
  if (!module.is_published() || !is_ascii(module.name.text())) return;
  if (module.outer != nullptr) write_placeholders(*module.outer, foreign_);
  std::vector<Module*> nesting = outer.nesting;
  nesting.push_back(&module);
  Body body{module, nesting, Speller(machine_, nesting, true)};
  write_shared(body);
  if (scope.record != Scope::Record::kNone && module.record == &scope) write_fields(scope, body);
  write_items(scope, body, body);
  for (Module* owner : {&module, module.singleton}) {
    if (owner == nullptr) continue;
    for (Method* method : std::exchange(owner->defined_at_run_time, {})) write_method(*method, body);
  }
  close(heading(module, &scope, outer), body, outer.lines);
}

// The `A` of `class A::B` must be declared somewhere.
void DeclarationWriter::write_placeholders(Module& module, Lines& lines) {
  if (!module.is_placeholder || !written_.emplace(&module, nullptr).second) return;
  write_placeholders(*module.outer, lines);
  lines.push_back(fmt::format("module {}", module.name.text()));
  lines.emplace_back("end");
}

std::string DeclarationWriter::heading(Module& module, const Scope* scope, Body& outer) {
  // RBS puts a name below the enclosing declaration, wherever Ruby finds its first part.
  std::string name(module.name.text());
  if (!module.library.empty()) machine_.named_libraries.insert(module.library);
  if (!outer.nesting.empty() && &outer.module != &world_.object()) {
    const std::string prefix = fmt::format("{}::", outer.module.name.text());
    name = name.starts_with(prefix) ? name.substr(prefix.size()) : "::" + name;
  } else if (!outer.nesting.empty()) {
    name = "::" + name;
  }
  std::string text =
      fmt::format("{} {}{}", module.is_module ? "module" : "class", name, module.type_parameters_text);
  // A module's instances are Objects by default, which is circular for one that Object itself has.
  if (module.is_module && !module.is_declared && world_.inherits(world_.object(), module))
    text += " : BasicObject";
  const bool names_superclass =
      scope != nullptr && !scope->superclass.names.empty() && !module.is_module && !module.is_declared;
  if (names_superclass && module.superclass != nullptr && module.superclass->is_published()) {
    // Every declaration must give the same superclass, so one does.
    if (written_.emplace(&module, module.superclass).second)
      text += " < " + outer.speller.ancestor(*module.superclass, module);
  } else if (names_superclass) {
    std::vector<std::string_view> parts;
    for (const Symbol part : scope->superclass.names) parts.push_back(part.text());
    text += fmt::format(" # < {}, which was not found", fmt::join(parts, "::"));
  }
  return text;
}

void DeclarationWriter::write_shared(Body& body) {
  if (!written_.emplace(&body.module, &body.module).second) return;
  write_variables(body.module, body);
  if (body.module.singleton != nullptr) write_variables(*body.module.singleton, body);
}

void DeclarationWriter::write_variables(Module& owner, Body& body) {
  for (const auto& [name, cells] : owner.variables) {
    if (owner.declared_variables.contains(name) || !is_ascii(name.text())) continue;
    Value value;
    for (const profile::Cell* cell : cells) machine_.universe.add(value, cell->value);
    if (!name.text().starts_with("@@") && machine_.may_be_unset(owner, name))
      machine_.universe.add(value, machine_.loose_nil());
    if (value.has(profile::kMarkEvidence)) value = machine_.universe.without_dummy(value);
    body.lines.push_back(fmt::format("{}{}: {}", owner.attached != nullptr ? "self." : "", name.text(),
                                     body.speller.type(value, name.text())));
  }
}

Value DeclarationWriter::variable_of(Module& owner, Symbol name) {
  std::vector<Module*> types = world_.descendants(owner);
  types.push_back(&owner);
  Value value;
  for (const Module* type : types) {
    if (const profile::Cell* cell = machine_.heap.find_cell(type, name))
      machine_.universe.add(value, cell->value);
  }
  if (!value.empty() && machine_.may_be_unset(owner, name))
    machine_.universe.add(value, machine_.loose_nil());
  return machine_.universe.prefer_evidence(value);
}

void DeclarationWriter::write_fields(const Scope& record, Body& body) {
  const bool is_data = record.record == Scope::Record::kData;
  std::vector<std::string> positional;
  std::vector<std::string> keywords;
  for (const Symbol field : record.fields) {
    const std::string_view name = field.text();
    const std::string type =
        body.speller.type(variable_of(body.module, Symbol(fmt::format("@{}", name))), name);
    const bool is_overridden =
        body.module.methods.contains(field) || body.module.methods.contains(Symbol(fmt::format("{}=", name)));
    if (!is_overridden)
      body.lines.push_back(
          fmt::format("attr_{} {}(): {}", is_data ? "reader" : "accessor", method_name(field), type));
    positional.push_back(
        fmt::format("{}{} {}", is_data ? "" : "?", type, is_identifier(name) ? name : "field"));
    keywords.push_back(fmt::format("{}{}: {}", is_data ? "" : "?", method_name(field), type));
  }
  if (body.module.methods.contains(Symbol("initialize"))) return;
  const auto overloads = [&](std::string_view result) {
    const std::string first =
        fmt::format("({}) -> {}", fmt::join(record.has_keyword_fields ? keywords : positional, ", "), result);
    return is_data && !keywords.empty()
               ? fmt::format("{} | ({}) -> {}", first, fmt::join(keywords, ", "), result)
               : first;
  };
  // The inherited `new` is the one that makes classes.
  for (const std::string_view name : {"new", "[]"}) {
    if (!world_.singleton(body.module).methods.contains(Symbol(name)))
      body.lines.push_back(fmt::format("def self.{}: {}", name, overloads(body.speller.name(body.module))));
  }
  body.lines.push_back("def initialize: " + overloads("void"));
}

// At the top level, methods belong to Object and all else to no declaration, so `members` differs from
// `body`.
void DeclarationWriter::write_items(const Scope& scope, Body& body, Body& members) {
  for (const Item& item : scope.items) {
    if (item.kind == Item::Kind::kScope && item.scope->kind == Scope::Kind::kSingleton) {
      write_items(*item.scope, body, members);
    } else if (item.kind == Item::Kind::kScope) {
      write_module(*item.scope, body);
    } else if (item.kind == Item::Kind::kConstant) {
      write_constant(scope, item, body);
    } else if (item.kind == Item::Kind::kInclude || item.kind == Item::Kind::kExtend ||
               item.kind == Item::Kind::kPrepend) {
      write_mixin(scope, item, members);
    } else if (item.method != nullptr && &attached_or_self(*item.method->owner) == &members.module) {
      write_method(*item.method, members);
    } else if (item.method != nullptr) {
      write_foreign(*item.method);
    }
  }
}

void DeclarationWriter::write_foreign(Method& method) {
  Module& module = attached_or_self(*method.owner);
  if (!module.is_published() || module.attached != nullptr || module.is_placeholder) return;
  Body top{world_.object(), {}, Speller(machine_)};
  Body body{module, {&module}, Speller(machine_, {&module}, true)};
  write_method(method, body);
  if (!body.lines.empty()) close(heading(module, nullptr, top), body, foreign_);
}

void DeclarationWriter::write_mixin(const Scope& scope, const Item& item, Body& body) {
  Module* mixin = item.path.names.empty() ? scope.module : world_.resolve(&scope, item.path);
  if (mixin == nullptr || !mixin->is_module || !mixin->is_published() ||
      &attached_or_self(*scope.module) != &body.module)
    return;
  const bool extends = item.kind == Item::Kind::kExtend || scope.kind == Scope::Kind::kSingleton;
  if (!extends && (world_.inherits(*mixin, body.module) || body.module.name.text() == "BasicObject")) return;
  if (!written_.emplace(extends ? &world_.singleton(body.module) : &body.module, mixin).second) return;
  const std::string_view verb = extends                             ? "extend"
                                : item.kind == Item::Kind::kInclude ? "include"
                                                                    : "prepend";
  body.lines.push_back(fmt::format("{} {}", verb, body.speller.ancestor(*mixin, body.module)));
}

void DeclarationWriter::write_constant(const Scope& scope, const Item& item, Body& body) {
  const auto found = body.module.constants.find(item.name);
  if (scope.module != &body.module || found == body.module.constants.end() || !is_ascii(item.name.text()))
    return;
  const Constant& constant = *found->second;
  if (constant.item != &item || constant.module != nullptr || constant.declared.syntax != nullptr) return;
  body.lines.push_back(
      fmt::format("{}: {}", item.name.text(), body.speller.type(constant.cell->value, item.name.text())));
}

void DeclarationWriter::write_method(Method& method, Body& body) {
  const bool is_current = method.owner->methods.at(method.name) == &method;
  if (!is_current || method.name.text().empty() || !written_.emplace(&method, nullptr).second) return;
  if (method.name.text().size() > 1 && method.name.text().find_first_of("`\n\\") != std::string_view::npos)
    return;
  if (!is_in_rbs_file(method)) open_section(method, body);
  const bool is_plain = method.declared.empty() && !method.redefines_library;
  if (is_plain && (write_attribute(method, body) || write_alias(method, body))) return;

  std::vector<std::string> overloads = overloads_of(method, body);
  if (makes_records_ && method.code != nullptr) {
    records_.push_back(report::render_json({{"file", display_path(file_->path)},
                                            {"line", method.code->position.line},
                                            {"module", std::string(body.module.name.text())},
                                            {"function", std::string(method.name.text())},
                                            {"singleton", method.owner->attached != nullptr},
                                            {"public", !method.is_private},
                                            {"declared", !method.declared.empty()},
                                            {"signature", fmt::to_string(fmt::join(overloads, " | "))}}));
  }
  if (is_in_rbs_file(method)) {
    body.lines.push_back(
        fmt::format("# {}{} is declared by hand.", receiver_prefix(method), method.name.text()));
    return;
  }
  if (method.redefines_library) overloads.emplace_back("...");
  const bool is_private =
      method.is_private && !method.is_module_function && method.owner->attached != nullptr;
  const std::string head =
      fmt::format("{}def {}{}", is_private && world_.has_member_visibility ? "private " : "",
                  receiver_prefix(method), method_name(method.name));
  for (const std::string& overload : overloads) {
    body.lines.push_back(&overload == overloads.data() ? head + ": " + overload
                                                       : std::string(head.size(), ' ') + "| " + overload);
  }
}

// As in Ruby, a section holds for instance methods alone.
void DeclarationWriter::open_section(const Method& method, Body& body) {
  const bool has_no_choice = method.owner->attached != nullptr || method.is_module_function ||
                             method.kind == Method::Kind::kAlias || method.name.text() == "initialize";
  if (has_no_choice || std::exchange(body.is_private, method.is_private) == method.is_private) return;
  body.lines.emplace_back(method.is_private ? "private" : "public");
}

bool DeclarationWriter::write_attribute(Method& method, Body& body) {
  if (method.kind != Method::Kind::kReader && method.kind != Method::Kind::kWriter) return false;
  const std::string_view name = method.target.text().substr(1);
  if (!is_identifier(name)) return false;
  const bool reads = method.kind == Method::Kind::kReader;
  const auto other = method.owner->methods.find(Symbol(reads ? fmt::format("{}=", name) : std::string(name)));
  const bool is_paired = other != method.owner->methods.end() && other->second->target == method.target &&
                         other->second->declared.empty() && !other->second->redefines_library &&
                         written_.emplace(other->second, nullptr).second;
  const auto declared = method.owner->declared_variables.find(method.target);
  const std::string type = declared != method.owner->declared_variables.end()
                               ? body.speller.declared(machine_.resolver.type(declared->second))
                               : body.speller.type(variable_of(*method.owner, method.target), name);
  body.lines.push_back(fmt::format("attr_{} {}{}: {}",
                                   is_paired ? "accessor"
                                   : reads   ? "reader"
                                             : "writer",
                                   receiver_prefix(method), name, type));
  return true;
}

// RBS's `alias` names whatever has the name in the end, and Ruby's what had it then.
bool DeclarationWriter::write_alias(const Method& method, Body& body) {
  if (method.kind != Method::Kind::kAlias || method.original == nullptr || method.is_module_function)
    return false;
  const Method& original = *method.original;
  if (original.owner != method.owner || world_.find_method(*method.owner, method.target) != &original ||
      original.is_library)
    return false;
  if (original.code != nullptr && !original.code->source->is_input) return false;
  body.lines.push_back(fmt::format("alias {0}{1} {0}{2}", receiver_prefix(method), method_name(method.name),
                                   method_name(method.target)));
  return true;
}

std::vector<std::string> DeclarationWriter::overloads_of(Method& method, Body& body, size_t depth) {
  if (!method.declared.empty() && !method.is_library && depth == 0) {
    std::vector<std::string> overloads;
    for (const DeclaredOverload& overload : method.declared) overloads.emplace_back(overload.syntax->text);
    return overloads;
  }
  if (method.code != nullptr) return infer_overloads(machine_, body.speller, *method.code, method.name);
  if (method.kind == Method::Kind::kReader || method.kind == Method::Kind::kWriter) {
    const std::string type =
        body.speller.operand(variable_of(*method.owner, method.target), method.target.text());
    return {fmt::format("({}) -> {}", method.kind == Method::Kind::kWriter ? type : "", type)};
  }
  Method* original = method.original;
  if (method.kind == Method::Kind::kDelegate) {
    const bool is_variable = method.accessor.text().starts_with('@');
    const Value targets = machine_.without_nil(variable_of(
        *method.owner, is_variable ? method.accessor : Symbol(fmt::format("@{}", method.accessor.text()))));
    Module* type = targets.empty() ? nullptr : machine_.class_of(*targets.begin());
    original = type != nullptr ? world_.find_method(*type, method.target) : nullptr;
  }
  if (original != nullptr && original->is_library && original->kind == Method::Kind::kAlias)
    original = world_.find_method(*original->owner, original->target);
  if (original != nullptr && !original->is_library && depth < kMaxForwardings)
    return overloads_of(*original, body, depth + 1);
  const auto signatures = original != nullptr ? machine_.resolver.signatures(*original)
                                              : std::span<const profile::Signature* const>();
  if (signatures.size() == 1 && signatures[0]->parameters.empty()) {
    profile::TypeBindings bindings{.self = machine_.solver.any_instance(*original->owner, {})};
    const bool is_fixed = original->owner->parameters.empty() || signatures[0]->result->arguments.empty();
    const Value declared = is_fixed && original->owner->attached == nullptr
                               ? machine_.solver.instantiate(*signatures[0]->result, bindings)
                               : Value();
    return {"() -> " +
            body.speller.operand(method.forwarded_result.empty() ? declared : method.forwarded_result,
                                 method.name.text())};
  }
  if (method.forwarded_result.empty()) return {std::string(kAnySignature)};
  return {"(*untyped) -> " + body.speller.operand(method.forwarded_result, method.name.text())};
}

}  // namespace vennet::ruby
