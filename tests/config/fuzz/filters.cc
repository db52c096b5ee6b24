// The same bytes as each kind of text that users write to control reports.

#include <cstdint>
#include <fstream>

#include "base/input_error.h"
#include "base/temporary.h"
#include "config/dialyxir.h"
#include "config/filter.h"
#include "report/formats.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace vennet;
  static const TemporaryPath folder(TemporaryPath::make_folder());
  const std::string file = folder.path() + "/input.exs";
  std::ofstream(file).write(reinterpret_cast<const char*>(data), static_cast<std::streamsize>(size));

  const report::Diagnostic fault{.primary = {file, {2, 3}}, .related = {{file, {1, 0}, "x"}}};
  const auto filter_with = [&](const std::string& baseline) {
    report::Sources sources;
    const auto left =
        config::filter({fault}, {file}, {.root = folder.path(), .baseline = baseline}, {}, sources);
    report::render(left.diagnostics, report::Format::kText, sources, false);
  };
  filter_with(folder.path() + "/absent");
  try {
    filter_with(file);
  } catch (const InputError&) {
  }
  try {
    // It parses the whole file before it fails to write.
    config::import_dialyxir_ignores(file, {.file = folder.path() + "/absent/vennet.toml"});
  } catch (const InputError&) {
  }
  return 0;
}
