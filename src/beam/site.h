#pragma once

#include <utility>

#include "base/position.h"
#include "beam/limits.h"

namespace vennet::beam {

// Where a piece of code stands, and who wrote it.
struct Site {
  Position position;
  bool generated = false;
};

// Makes a form's site the current one while it is lowered, and bounds the nesting of forms.
class SiteScope {
 public:
  SiteScope(int& depth, Site& current, Site inner)
      : nesting_(depth, kMaxCodeDepth), current_(current), outer_(std::exchange(current, inner)) {}
  SiteScope(const SiteScope&) = delete;
  SiteScope& operator=(const SiteScope&) = delete;
  ~SiteScope() { current_ = outer_; }

 private:
  Nesting nesting_;
  Site& current_;
  Site outer_;
};

}  // namespace vennet::beam
