#include <fmt/format.h>

#include "base/input_error.h"
#include "cli/commands.h"
#include "cli/process.h"
#include "cli/terminal.h"
#include "lsp/server.h"
#include "repl/repl.h"

namespace vennet::cli {
namespace {

int dispatch(const Options& options) {
  switch (options.command) {
    case Command::kCheck:
      return run_check(options);
    case Command::kInfer:
      return run_infer(options);
    case Command::kRepl:
      return repl::run(options.argument, options.entries, print) ? kClean : kReported;
    case Command::kExplain:
      return run_explain(options);
    case Command::kLsp:
      return lsp::serve(options.request, print);
    case Command::kImportDialyxir:
      return run_import_dialyxir(options);
    case Command::kGenerate:
      return run_generate(options);
  }
  return kFailed;
}

int report_failure_of(const std::function<int()>& work) {
  try {
    return work();
  } catch (const InputError& error) {
    complain(error.what());
  } catch (const std::bad_alloc&) {
    complain("out of memory");
  } catch (const std::exception& error) {
    complain(fmt::format("internal fault, please report it: {}", error.what()));
  }
  return kFailed;
}

}  // namespace
}  // namespace vennet::cli

int main(int count, char** arguments) {
  using namespace vennet::cli;
  return report_failure_of([&]() -> int {
    const std::variant<Options, int> parsed = parse_options(count, arguments);
    if (const int* status = std::get_if<int>(&parsed)) return *status;
    const auto& options = std::get<Options>(parsed);
    run_and_exit(options.threads, [&] { return report_failure_of([&] { return dispatch(options); }); });
  });
}
