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
      : checker_(checker), style_(style), program_(checker.program()), options_(checker.options()) {
    (style == check::SignatureStyle::kSpec ? options_.added_spec : options_.added_signature) =
        [this](const FunctionHead& head) { return keeps(&head) ? added_.at(&head) : nullptr; };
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
  using Identity = std::tuple<std::string, Position, report::Code, report::Severity>;

  static Identity identity_of(const report::Diagnostic& diagnostic) {
    return {diagnostic.primary.file, diagnostic.primary.position, diagnostic.code, diagnostic.severity};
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
        if (!std::binary_search(program_.targets().begin(), program_.targets().end(), call->module)) continue;
        if (const core::Module* module = program_.find(call->module))
          found.push_back({module, module->find_function(core::function_named_by(*call))});
      }
    }
    return found;
  }

  const BeamChecker& checker_;
  check::SignatureStyle style_;
  Arena arena_;
  absl::flat_hash_map<const FunctionHead*, const notation::Signature*> added_;
  const core::Program& program_;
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
