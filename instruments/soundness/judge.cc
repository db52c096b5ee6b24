// Asks whether each call that trace.exs recorded lies within the types that vennet holds for its function.

#include <fmt/core.h>

#include <map>

#include "base/files.h"
#include "beam/reader.h"
#include "check/analysis.h"
#include "notation/printer.h"
#include "observed.h"
#include "project/workspace.h"

namespace vennet::soundness {
namespace {

constexpr uint64_t kStepsForOneCall = 10'000'000;
constexpr size_t kPrintedWidth = 200;

struct Call {
  Symbol module;
  Symbol name;
  types::Types arguments;
  types::Type result;
};

Call read_call(beam::Reader reader, types::Engine& engine) {
  reader.expect_tuple(4);
  Call call{Symbol(reader.atom()), Symbol(reader.atom())};
  if (reader.peek() == beam::Tag::kByteList) {
    for (const char byte : reader.byte_list()) {
      call.arguments.push_back(types::integers(static_cast<uint8_t>(byte), static_cast<uint8_t>(byte)));
    }
  } else {
    reader.each_element([&] { call.arguments.push_back(read_observed(reader, engine)); });
  }
  call.result = read_observed(reader, engine);
  return call;
}

class Judge {
 public:
  explicit Judge(const core::Program& program) : program_(program), analysis_(program, {}) {
    analysis_.run();
  }

  void judge_all(std::string_view trace) {
    for (beam::Reader reader(trace); reader.remaining() > 0; reader.skip()) {
      engine_.begin_task(kStepsForOneCall);
      try {
        judge(read_call(reader, engine_));
      } catch (const types::OutOfBudget&) {
        ++too_large_;
      }
    }
  }

  // Returns whether vennet's own types held.
  bool report() const {
    for (const auto* breaches : {&against_specs_, &against_vennet_}) {
      for (const auto& [function, breach] : *breaches) {
        fmt::print("{} {}: {} calls\n{}\n", breaches == &against_specs_ ? "spec" : "UNSOUND", function,
                   breach.count, breach.example);
      }
    }
    fmt::print(
        "{} calls judged, {} too large to judge; {} functions break their spec, {} break vennet's types\n",
        judged_, too_large_, against_specs_.size(), against_vennet_.size());
    return against_vennet_.empty();
  }

 private:
  struct Breach {
    size_t count = 0;
    std::string example;
  };

  void judge(const Call& call) {
    const core::FunctionName function{call.name, static_cast<uint32_t>(call.arguments.size())};
    const core::Module* module = program_.find(call.module);
    // The compiler lifts each closure into a function of its own, which the source does not have.
    if (module == nullptr || module->find_function(function) == nullptr) return;
    const check::Analysis::Verdict verdict =
        analysis_.admits(call.module, function, call.arguments, call.result);
    ++judged_;
    if (verdict.holds) return;
    const std::string name =
        fmt::format("{}.{}/{}", notation::print_atom(call.module), call.name.text(), function.arity);
    Breach& breach = (verdict.from_spec ? against_specs_ : against_vennet_)[name];
    if (breach.count++ > 0) return;
    const notation::PrintOptions options{.width = kPrintedWidth};
    breach.example = fmt::format("  given     {}\n  returned  {}\n  expected  {}",
                                 notation::print(engine_, engine_.tuple(call.arguments), options),
                                 notation::print(engine_, call.result, options), verdict.expected);
  }

  const core::Program& program_;
  check::Analysis analysis_;
  types::Engine engine_;
  size_t judged_ = 0;
  size_t too_large_ = 0;
  std::map<std::string, Breach> against_specs_;
  std::map<std::string, Breach> against_vennet_;
};

}  // namespace
}  // namespace vennet::soundness

int main(int count, char** arguments) {
  if (count < 3) {
    fmt::print(stderr, "usage: vennet_soundness TRACE EBIN...\n");
    return 2;
  }
  try {
    const vennet::project::Workspace workspace({arguments + 2, arguments + count}, {});
    vennet::soundness::Judge judge(workspace.program());
    judge.judge_all(vennet::read_bytes(arguments[1]));
    return judge.report() ? 0 : 1;
  } catch (const std::runtime_error& error) {
    fmt::print(stderr, "vennet_soundness: {}\n", error.what());
    return 2;
  }
}
