#include "driver/rehearsal.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "notation/parser.h"

namespace vennet::driver {
namespace {

using core::FunctionHead;
using Specs = absl::flat_hash_map<const FunctionHead*, const notation::Signature*>;

class AmendedModule : public core::Module {
 public:
  AmendedModule(const core::Module& original, const Specs& added) : original_(original), added_(added) {}

  const notation::Signature* spec(const FunctionHead& function) const override {
    const auto found = added_.find(&function);
    return found != added_.end() ? found->second : original_.spec(function);
  }

  const core::ModuleFacts& facts() const override { return original_.facts(); }
  std::span<const FunctionHead> functions() const override { return original_.functions(); }
  const FunctionHead* find_function(core::FunctionName name) const override {
    return original_.find_function(name);
  }
  const core::Body* body(const FunctionHead& function) const override { return original_.body(function); }
  const notation::TypeDefinition* find_type(Symbol name, size_t arity) const override {
    return original_.find_type(name, arity);
  }
  std::vector<const notation::TypeDefinition*> types() const override { return original_.types(); }
  std::span<const core::Callback> callbacks() const override { return original_.callbacks(); }
  std::span<const core::StructField> struct_fields() const override { return original_.struct_fields(); }
  bool silences(core::FunctionName function, Symbol option) const override {
    return original_.silences(function, option);
  }

 private:
  const core::Module& original_;
  const Specs& added_;
};

class AmendedProgram : public core::Program {
 public:
  AmendedProgram(const BeamChecker& checker, const Specs& added) : original_(checker.program()) {
    for (const core::Module* module : checker.targets())
      modules_.emplace(module->facts().name, std::make_unique<AmendedModule>(*module, added));
  }

  const core::Module* find(Symbol name) const override {
    const auto found = modules_.find(name);
    return found != modules_.end() ? found->second.get() : original_.find(name);
  }

  std::span<const Symbol> targets() const override { return original_.targets(); }
  bool exists(Symbol name) const override { return original_.exists(name); }
  std::vector<Symbol> implementations(Symbol protocol) const override {
    return original_.implementations(protocol);
  }
  bool is_complete() const override { return original_.is_complete(); }

 private:
  const core::Program& original_;
  absl::flat_hash_map<Symbol, std::unique_ptr<AmendedModule>> modules_;
};

// From the lines of a `$` comment, or from one @spec for each overload.
std::string in_our_notation(std::span<const std::string> lines) {
  std::vector<std::string> parts;
  for (const std::string& line : lines) {
    parts.push_back(line.substr(std::min(line.find('('), line.size())));
    if (line.starts_with('@')) absl::StrReplaceAll({{" | ", " or "}, {" :: ", " -> "}}, &parts.back());
  }
  const bool are_overloads = lines.size() > 1 && lines.front().starts_with('@');
  return are_overloads ? fmt::format("({})", fmt::join(parts, ") and ("))
                       : fmt::to_string(fmt::join(parts, " "));
}

struct Function {
  const core::Module* module = nullptr;
  const FunctionHead* head = nullptr;
};

class Rehearsal {
 public:
  Rehearsal(const BeamChecker& checker, check::SignatureStyle style)
      : checker_(checker), style_(style), program_(checker, added_), options_(checker.options()) {
    // A `$` signature is a spec that is read strictly.
    if (style == check::SignatureStyle::kDollar)
      options_.is_strict = [this](Symbol module) {
        return std::ranges::count(program_.targets(), module) > 0;
      };
    for (const report::Diagnostic& diagnostic : check()) known_.insert(identity_of(diagnostic));
  }

  void add(const core::Module& module, const absl::flat_hash_set<const FunctionHead*>& wanted) {
    const Symbol name = module.facts().name;
    // Our parser cannot read Erlang's spelling, so the `$` form stands in for a -spec.
    const bool is_elixir = module.facts().language == core::Language::kElixir;
    for (const check::InferredSignature& inferred :
         checker_.analysis()->signatures(name, is_elixir ? style_ : check::SignatureStyle::kDollar)) {
      const FunctionHead* head = module.find_function(inferred.function.name);
      if (!wanted.contains(head)) continue;
      try {
        const std::string text = in_our_notation(inferred.lines);
        const notation::Annotation parsed = notation::parse_annotation({text, head->position, name}, arena_);
        added_[head] = std::get<const notation::Signature*>(parsed);
      } catch (const notation::SyntaxError&) {
        // What cannot be rehearsed stays out.
      }
    }
  }

  void withdraw_until_quiet() {
    for (size_t count = 0; std::exchange(count, added_.size()) != added_.size();) {
      std::vector<const FunctionHead*> blamed;
      for (const report::Diagnostic& diagnostic : check()) {
        if (!known_.contains(identity_of(diagnostic))) blame(diagnostic, blamed);
      }
      for (const FunctionHead* head : blamed) added_.erase(head);
    }
  }

  bool keeps(const FunctionHead* head) const { return added_.contains(head); }

 private:
  using Identity = std::tuple<std::string, Position, report::Code>;

  static Identity identity_of(const report::Diagnostic& diagnostic) {
    return {diagnostic.primary.file, diagnostic.primary.position, diagnostic.code};
  }

  std::vector<report::Diagnostic> check() const {
    return check::Analysis(program_, options_).run().diagnostics;
  }

  // The nearest new signatures: the function's own, else those of its callees, and so on.
  void blame(const report::Diagnostic& diagnostic, std::vector<const FunctionHead*>& blamed) const {
    const core::Module* module = checker_.find_module(diagnostic.module);
    if (module == nullptr) return;
    const size_t before = blamed.size();
    const auto consider = [&](const FunctionHead* head) {
      if (keeps(head)) blamed.push_back(head);
    };
    absl::flat_hash_set<const FunctionHead*> seen{nullptr};
    std::vector<Function> ring{{module, module->find_function(parse_function(diagnostic.function))}};
    for (; !ring.empty() && blamed.size() == before; ring = callees(ring)) {
      std::erase_if(ring, [&](const Function& function) { return !seen.insert(function.head).second; });
      for (const Function& function : ring) consider(function.head);
    }
    // Handlers and callbacks meet without calling each other.
    if (blamed.size() > before) return;
    for (const FunctionHead& head : module->functions()) consider(&head);
  }

  std::vector<Function> callees(std::span<const Function> callers) const {
    std::vector<Function> found;
    for (const Function& caller : callers) {
      const core::Body* body = caller.module->body(*caller.head);
      for (const core::Expr* call : body != nullptr ? body->calls : core::Exprs()) {
        if (std::ranges::count(program_.targets(), call->module) == 0) continue;
        const size_t arity = call->form == core::Form::kCall ? call->operands.size() : call->integer;
        if (const core::Module* module = program_.find(call->module))
          found.push_back({module, module->find_function({call->name, static_cast<uint32_t>(arity)})});
      }
    }
    return found;
  }

  const BeamChecker& checker_;
  check::SignatureStyle style_;
  Arena arena_;
  Specs added_;
  AmendedProgram program_;
  check::Options options_;
  std::set<Identity> known_;
};

const FunctionHead* head_of(const Signature& signature) {
  return signature.module->find_function({Symbol(signature.name), signature.arity});
}

}  // namespace

std::vector<const Signature*> find_troublemakers(const BeamChecker& checker,
                                                 std::span<const Signature* const> signatures,
                                                 check::SignatureStyle style) {
  absl::flat_hash_map<const core::Module*, absl::flat_hash_set<const FunctionHead*>> heads;
  for (const Signature* signature : signatures) heads[signature->module].insert(head_of(*signature));
  Rehearsal rehearsal(checker, style);
  for (const auto& [module, wanted] : heads) rehearsal.add(*module, wanted);
  rehearsal.withdraw_until_quiet();

  std::vector<const Signature*> troublemakers;
  for (const Signature* signature : signatures) {
    if (!rehearsal.keeps(head_of(*signature))) troublemakers.push_back(signature);
  }
  return troublemakers;
}

}  // namespace vennet::driver
