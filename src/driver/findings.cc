#include "driver/findings.h"

#include "base/append.h"

namespace vennet::driver {

void Findings::add(Findings more) {
  append(diagnostics, std::move(more.diagnostics));
  files.merge(more.files);
  append(failures, std::move(more.failures));
  append(notes, std::move(more.notes));
  statistics.modules += more.statistics.modules;
  statistics.functions += more.statistics.functions;
  statistics.library_functions += more.statistics.library_functions;
  statistics.steps += more.statistics.steps;
  for (const auto& [cause, count] : more.statistics.fallbacks) statistics.fallbacks[cause] += count;
  append(statistics.seconds, std::move(more.statistics.seconds));
}

}  // namespace vennet::driver
