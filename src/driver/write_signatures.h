#pragma once

#include <string>
#include <vector>

#include "driver/selection.h"
#include "driver/session.h"

namespace vennet::driver {

struct Written {
  size_t signatures = 0;
  size_t files = 0;
  std::vector<Signature> withheld;    // They would bring new reports.
  std::vector<std::string> failures;  // Files that were left as they were, and why.
};

// Inserts the selected signatures that the checked sources lack. Each file changes whole or not at all.
// Elixir's formatter lays out the new specs; if it cannot run, this throws InputError and writes nothing.
Written write_signatures(const Session& session, const Selection& selection, check::SignatureStyle style);

}  // namespace vennet::driver
