#include <fmt/format.h>

#include "base/files.h"
#include "cli/commands.h"
#include "cli/terminal.h"
#include "config/dialyxir.h"

namespace vennet::cli {

int run_import_dialyxir(const Options& options) {
  const std::string file = options.argument.empty() ? ".dialyzer_ignore.exs" : options.argument;
  const config::Config config = config::find_config(".");
  const config::DialyxirImport result = config::import_dialyxir_ignores(file, config);
  print_lines(result.left_out);
  print(fmt::format("Added {} to {}; {} already there, {} left out.\n", counted(result.added, "ignore"),
                    display_path(config.file), result.already_there, result.left_out.size()));
  return kClean;
}

}  // namespace vennet::cli
