#include "python/analyse.h"

#include <algorithm>
#include <set>

#include "base/text.h"
#include "profile/signature_files.h"
#include "python/output/facts.h"
#include "python/output/stubs.h"
#include "python/run/driver.h"
#include "python/run/spelling.h"

namespace vennet::python {
namespace {

using Job = profile::Request::Job;

// Tests are evidence. They get stubs of their own only when they are all that was asked for.
std::vector<Module*> described_modules(const Loader& loader) {
  std::vector<Module*> modules = loader.inputs();
  if (!std::ranges::all_of(modules, &Module::is_test)) std::erase_if(modules, std::mem_fn(&Module::is_test));
  return modules;
}

// Type checkers look for a stub under the module's full name, whichever folder the user named.
std::string stub_name(const profile::Request& request, const Module& module) {
  if (!module.is_package() && module.name.text().find('.') == std::string_view::npos) {
    return profile::signature_file_name(request, module.path, ".pyi");
  }
  return module.path.substr(module.folder.size() + (module.folder.ends_with('/') ? 0 : 1)) + "i";
}

// The comment that all of Python's checkers obey.
void drop_ignored(const std::vector<Module*>& inputs, std::vector<report::Diagnostic>& diagnostics) {
  std::set<std::pair<std::string_view, uint32_t>> ignored;
  for (const Module* module : inputs) {
    for (const Node node : module->tree.root().descendants()) {
      if (node.is_extra() && contains(node.text(), "type: ignore"))
        ignored.emplace(module->path, node.position().line);
    }
  }
  std::erase_if(diagnostics, [&](const report::Diagnostic& diagnostic) {
    return ignored.contains({diagnostic.primary.file, diagnostic.primary.position.line});
  });
}

void add_revelations(Runtime& runtime, Module& module, profile::Outcome& outcome) {
  for (const Observation& asked : runtime.lowered(module).revelations) {
    outcome.revelations.push_back({module.path, asked.target.position(),
                                   Speller(runtime).spell(profile::Interpreter::recorded(*asked.record))});
  }
}

void do_job(Runtime& runtime, profile::Outcome& outcome) {
  const std::vector<Module*>& inputs = runtime.loader.inputs();
  if (runtime.request.job != Job::kDumpIr) run_program(runtime);
  switch (runtime.request.job) {
    case Job::kDumpIr:
      for (Module* module : inputs) outcome.lines.push_back(dump(runtime.lowered(*module).functions.front()));
      return;
    case Job::kCheck:
      outcome.diagnostics = runtime.interpreter.diagnostics();
      drop_ignored(inputs, outcome.diagnostics);
      for (Module* module : inputs) add_revelations(runtime, *module, outcome);
      return;
    case Job::kInferJson:
      for (Module* module : inputs) add_facts(runtime, *module, outcome.lines);
      return;
    case Job::kInfer: {
      const std::vector<Module*> modules = described_modules(runtime.loader);
      for (Module* module : modules) {
        const std::string name = stub_name(runtime.request, *module);
        std::string title = modules.size() > 1 ? "# " + name : "";
        std::ranges::replace_if(
            title, [](char byte) { return byte == '\n' || byte == '\r'; }, ' ');
        outcome.signatures.push_back(
            {module->path, name, title + (title.empty() ? "" : "\n") + write_stub(runtime, *module)});
      }
      return;
    }
  }
}

}  // namespace

profile::Outcome analyse(const profile::Request& request) {
  const auto runtime = std::make_unique<Runtime>(request);
  runtime->lower_inputs();
  profile::Outcome outcome;
  do_job(*runtime, outcome);
  outcome.problems = runtime->loader.problems;
  for (Module* module : runtime->loader.inputs()) {
    const LoweredModule& code = runtime->lowered(*module);
    outcome.problems.insert(outcome.problems.end(), code.problems.begin(), code.problems.end());
    outcome.functions += code.functions.size() - 1;
  }
  outcome.steps = runtime->interpreter.steps();
  outcome.fallbacks = runtime->heap.fallbacks();
  return outcome;
}

}  // namespace vennet::python
