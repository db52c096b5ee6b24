// Asks whether each call that trace.exs recorded lies within the types that vennet holds for its function.

#include <absl/container/flat_hash_set.h>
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
    std::map<std::string_view, size_t> counts;
    for (const auto& [name, breach] : breaches_) {
      const std::string cause = breach.from_spec ? "" : broken_spec_under(breach.function);
      const std::string_view kind = breach.from_spec ? "spec" : cause.empty() ? "UNSOUND" : "inherited";
      ++counts[kind];
      fmt::print("{} {}{}: {} calls\n{}\n", kind, name, cause.empty() ? "" : " from " + cause, breach.count,
                 breach.example);
    }
    fmt::print("{} calls judged, {} too large to judge\n", judged_, too_large_);
    fmt::print("{} functions break their spec, {} inherit that, {} break vennet's types\n", counts["spec"],
               counts["inherited"], counts["UNSOUND"]);
    return counts["UNSOUND"] == 0;
  }

 private:
  using FunctionId = std::pair<Symbol, core::FunctionName>;

  struct Breach {
    FunctionId function;
    bool from_spec = false;
    size_t count = 0;
    std::string example;
  };

  static std::string name_of(const FunctionId& function) {
    return fmt::format("{}.{}/{}", notation::print_atom(function.first), function.second.name.text(),
                       function.second.arity);
  }

  // Inference trusts specs. This finds one that the function's type rests on, and that was seen to be wrong.
  std::string broken_spec_under(const FunctionId& start) const {
    std::vector<FunctionId> reached{start};
    absl::flat_hash_set<FunctionId> seen{start};
    for (size_t next = 0; next < reached.size(); ++next) {
      const FunctionId function = reached[next];
      const auto breach = breaches_.find(name_of(function));
      if (breach != breaches_.end() && breach->second.from_spec) return breach->first;
      const core::Module* module = program_.find(function.first);
      const core::FunctionHead* head = module != nullptr ? module->find_function(function.second) : nullptr;
      if (head == nullptr || module->spec(*head) != nullptr || module->body(*head) == nullptr) continue;
      for (const core::Expr* call : module->body(*head)->calls) {
        const FunctionId callee{call->module, core::function_named_by(*call)};
        if (seen.insert(callee).second) reached.push_back(callee);
      }
    }
    return {};
  }

  void judge(const Call& call) {
    const core::FunctionName function{call.name, static_cast<uint32_t>(call.arguments.size())};
    const core::Module* module = program_.find(call.module);
    // The compiler lifts each closure into a function of its own, which the source does not have.
    if (module == nullptr || module->find_function(function) == nullptr) return;
    const check::Analysis::Verdict verdict =
        analysis_.admits(call.module, function, call.arguments, call.result);
    ++judged_;
    if (verdict.holds) return;
    const FunctionId id{call.module, function};
    Breach& breach = breaches_.try_emplace(name_of(id), Breach{id, verdict.from_spec}).first->second;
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
  std::map<std::string, Breach> breaches_;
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
