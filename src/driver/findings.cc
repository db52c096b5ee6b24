#include "driver/findings.h"

#include <algorithm>

namespace vennet::driver {
namespace {

template <typename T>
void append(std::vector<T>& items, std::vector<T>& more) {
  std::ranges::move(more, std::back_inserter(items));
}

}  // namespace

void Findings::add(Findings more) {
  append(diagnostics, more.diagnostics);
  files.merge(more.files);
  append(failures, more.failures);
  append(notes, more.notes);
  statistics.modules += more.statistics.modules;
  statistics.functions += more.statistics.functions;
  statistics.library_functions += more.statistics.library_functions;
  statistics.steps += more.statistics.steps;
  for (const auto& [cause, count] : more.statistics.fallbacks) statistics.fallbacks[cause] += count;
  append(statistics.seconds, more.statistics.seconds);
}

}  // namespace vennet::driver
