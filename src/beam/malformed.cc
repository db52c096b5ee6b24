#include "beam/malformed.h"

#include <fmt/core.h>

#include "beam/limits.h"

namespace vennet::beam {

void damaged(const char* detail) {
  throw Malformed(fmt::format("the file is damaged ({}); delete it and compile again", detail));
}

void Nesting::refuse(int limit) {
  throw Malformed(fmt::format("it nests deeper than the limit of {} levels", limit));
}

void refuse_terms() {
  throw Malformed(fmt::format("one definition holds more than the limit of {} terms", kMaxTermsAtOnce));
}

}  // namespace vennet::beam
