#include "check/values/spare_engine.h"

namespace vennet::check {
namespace {

constexpr uint64_t kSteps = 20'000'000;

thread_local std::vector<std::unique_ptr<Engine>> idle_engines;

}  // namespace

SpareEngine::SpareEngine() {
  if (idle_engines.empty()) idle_engines.push_back(std::make_unique<Engine>());
  engine_ = std::move(idle_engines.back());
  idle_engines.pop_back();
  engine_->begin_task(kSteps);
}

SpareEngine::~SpareEngine() {
  idle_engines.push_back(std::move(engine_));
}

}  // namespace vennet::check
