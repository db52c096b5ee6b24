#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "base/files.h"
#include "base/input_error.h"
#include "base/text.h"
#include "cli/batch.h"
#include "cli/commands.h"
#include "cli/terminal.h"
#include "driver/selection.h"
#include "driver/write_signatures.h"
#include "profile/signature_files.h"
#include "report/json.h"

namespace vennet::cli {
namespace {

using driver::Signature;
using Job = profile::Request::Job;

// Tells `Shop.Cart.total/1` and `lists:map/2` from paths.
Options with_names_apart(Options options) {
  std::erase_if(options.request.paths, [&](const std::string& argument) {
    const bool is_name = access(argument.c_str(), F_OK) != 0 && driver::Selection::looks_like_name(argument);
    if (is_name) options.infer.only.push_back(argument);
    return is_name;
  });
  return options;
}

std::string as_json(const Signature& signature) {
  return report::render_json({{"file", display_path(signature.file)},
                              {"line", signature.position.line},
                              {"module", std::string(driver::written_name(signature.module->facts().name))},
                              {"function", signature.name},
                              {"arity", signature.arity},
                              {"public", signature.is_public},
                              {"declared", signature.declared},
                              {"signature", signature.text}});
}

void print_signatures(const std::vector<Signature>& signatures, const InferOptions& options) {
  std::string text;
  const core::Module* last_module = nullptr;
  for (const Signature& signature : signatures) {
    if (options.json) {
      text += as_json(signature) + '\n';
      continue;
    }
    const core::ModuleFacts& module = signature.module->facts();
    const char comment_sign = module.language == core::Language::kElixir ? '#' : '%';
    if (signature.module != last_module && signatures.size() > 1) {
      text +=
          fmt::format("{}{} {}\n", text.empty() ? "" : "\n", comment_sign, driver::written_name(module.name));
    }
    last_module = signature.module;
    // A `$` signature does not name its function.
    if (options.style == check::SignatureStyle::kDollar) {
      text += fmt::format("{} {}/{}\n", comment_sign, signature.name, signature.arity);
    }
    text += signature.text + '\n';
  }
  print(text);
}

void print_witnesses(const driver::BeamChecker& checker, const driver::Selection& selection) {
  size_t count = 0;
  for (const core::Module* module : selection.modules()) {
    const std::optional<std::string> table = checker.analysis()->witnesses(module->facts().name);
    if (table) print(fmt::format("{}{}\n", count++ > 0 ? "\n" : "", trim(*table)));
  }
  if (count == 0)
    throw InputError("--witnesses found no protocol or behaviour; name one, such as Enumerable");
}

// Gives the summary.
std::string infer_beam_code(const driver::Session& session, const InferOptions& options,
                            driver::Findings& findings) {
  const driver::Selection selection(*session.beam(), options.only);
  if (options.witnesses) {
    print_witnesses(*session.beam(), selection);
    return "";
  }
  if (!options.write) {
    print_signatures(selection.signatures(options.style), options);
    return "";
  }
  const driver::Written written = driver::write_signatures(session, selection, options.style);
  findings.add({.failures = written.failures});
  std::string summary = fmt::format("Wrote {} into {}.", counted(written.signatures, "signature"),
                                    counted(written.files, "file"));
  if (written.withheld.empty()) return summary;
  summary += fmt::format(" Left out {} that would bring new reports:", written.withheld.size());
  for (const driver::Signature& signature : written.withheld) {
    summary += fmt::format("\n  {}:{}: {}/{}", display_path(signature.file), signature.position.line,
                           signature.name, signature.arity);
  }
  return summary;
}

std::string infer_scripts(const driver::ScriptProgram& program, const InferOptions& options,
                          const std::string& root) {
  const std::vector<profile::SignatureFile>& files = program.outcome.signatures;
  if (!options.write && options.output.empty()) {
    print_lines(program.outcome.lines);
    for (const profile::SignatureFile& file : files) print((&file == files.data() ? "" : "\n") + file.text);
    return "";
  }
  const std::string folder = options.output.empty()
                                 ? fmt::format("{}/{}", root, program.language->signature_folder)
                                 : options.output;
  const std::vector<std::string> kept = profile::write_signature_files(folder, files);
  for (const std::string& path : kept)
    complain(fmt::format("left {} alone: it was edited by hand", display_path(path)));
  return fmt::format("Wrote {} into {}.", counted(files.size() - kept.size(), "file"), display_path(folder));
}

}  // namespace

int run_infer(const Options& given) {
  const Options options = with_names_apart(given);
  const InferOptions& infer = options.infer;
  const bool writes = infer.write || !infer.output.empty();
  Batch& batch = Batch::start(options);
  driver::Findings findings = batch.analyse(infer.json && !writes ? Job::kInferJson : Job::kInfer);
  const driver::Session& session = batch.session();
  if (session.beam() == nullptr && (!infer.only.empty() || infer.witnesses)) {
    throw InputError(infer.witnesses
                         ? "--witnesses is for Elixir and Erlang"
                         : fmt::format("cannot read {}: there is no such file", infer.only.front()));
  }
  if (session.scripts().empty() && !infer.output.empty()) {
    throw InputError(
        "--output is for Ruby and Python; --write puts Elixir's and Erlang's signatures in place");
  }

  std::vector<std::string> summaries;
  if (session.beam() != nullptr) summaries.push_back(infer_beam_code(session, infer, findings));
  for (const driver::ScriptProgram& program : session.scripts()) {
    if (infer.only.empty()) summaries.push_back(infer_scripts(program, infer, session.config().root));
  }
  std::erase(summaries, "");
  batch.finish(findings, fmt::to_string(fmt::join(summaries, "\n")));
  return findings.failures.empty() ? kClean : kFailed;
}

}  // namespace vennet::cli
