#include "ruby/analyse.h"

#include <absl/algorithm/container.h>

#include "profile/signature_files.h"
#include "ruby/eval/spelling.h"
#include "ruby/run/execution.h"
#include "ruby/run/program.h"
#include "ruby/write/declarations.h"

namespace vennet::ruby {
namespace {

using Job = profile::Request::Job;

void dump_file(const SourceFile& file, profile::Outcome& outcome) {
  for (const Code& code : file.codes) {
    if (code.kind == Code::Kind::kTop || code.kind == Code::Kind::kMethod)
      outcome.lines.push_back(profile::dump(code));
  }
}

std::vector<profile::Revelation> revelations(Machine& machine) {
  std::vector<profile::Revelation> all;
  machine.descriptions.clear();
  for (const auto& [expr, seen] : machine.revealed) {
    const Value value = machine.universe.prefer_evidence(seen.value);
    all.push_back({seen.code->source->path, expr->position, Speller(machine).type(value)});
  }
  absl::c_sort(all, [](const auto& left, const auto& right) {
    return std::tie(left.file, left.position) < std::tie(right.file, right.position);
  });
  return all;
}

void write_signatures(Machine& machine, const Program& program, const profile::Request& request,
                      profile::Outcome& outcome) {
  DeclarationWriter writer(machine, request.job == Job::kInferJson);
  for (SourceFile* file : program.files()) {
    if (!file->is_input || file->is_test) continue;
    Declarations written = writer.write(*file);
    if (request.job == Job::kInferJson) {
      absl::c_move(written.records, std::back_inserter(outcome.lines));
    } else if (!written.text.empty()) {
      outcome.signatures.push_back(
          {file->path, profile::signature_file_name(request, file->path, ".rbs"), std::move(written.text)});
    }
  }
}

}  // namespace

profile::Outcome analyse(const profile::Request& request) {
  const Program program(request);
  profile::Outcome outcome;
  for (const SourceFile* file : program.files()) {
    if (!file->is_input) continue;
    absl::c_copy(file->problems, std::back_inserter(outcome.problems));
    outcome.functions +=
        absl::c_count_if(file->codes, [](const Code& code) { return code.kind == Code::Kind::kMethod; });
    if (request.job == Job::kDumpIr) dump_file(*file, outcome);
  }
  if (request.job == Job::kDumpIr) return outcome;

  const auto machine = std::make_unique<Machine>();
  machine->reports = request.job == Job::kCheck;
  machine->guesses = !machine->reports;
  if (machine->reports) machine->heap.doubt_mixtures();

  Library library(machine->world);
  machine->start();
  program.require_libraries(library, machine->world);
  library.load_project(request.roots);
  declare(machine->world, program.files());
  execute(*machine, program.files());

  if (request.job == Job::kCheck) {
    outcome.diagnostics = machine->interpreter.diagnostics();
    outcome.revelations = revelations(*machine);
  } else {
    write_signatures(*machine, program, request, outcome);
  }
  absl::c_move(library.problems, std::back_inserter(outcome.problems));
  outcome.steps = machine->interpreter.steps();
  outcome.fallbacks = machine->heap.fallbacks();
  return outcome;
}

}  // namespace vennet::ruby
