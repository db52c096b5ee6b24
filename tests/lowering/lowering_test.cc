#include <gtest/gtest.h>

#include <sstream>

#include "base/files.h"
#include "core/dump.h"
#include "notation/elaborator.h"
#include "notation/printer.h"
#include "project/process.h"
#include "project/workspace.h"

namespace vennet {
namespace {

struct ProgramScope : notation::Scope {
  explicit ProgramScope(const core::Program& given) : program(given) {}
  const notation::TypeDefinition* find(Symbol module, Symbol name, size_t arity) const override {
    return program.find(module)->find_type(name, arity);
  }
  const core::Program& program;
};

std::string print_head(const core::Clause& clause) {
  std::string text = "head";
  for (const core::Expr* pattern : clause.patterns) text += " " + core::dump(*pattern);
  for (const core::Expr* guard : clause.guards) text += " when " + core::dump(*guard);
  return text;
}

std::string observe(const core::Program& program, const core::Module& module, const core::FunctionHead& head,
                    const std::string& expected) {
  if (expected.starts_with("variables"))
    return "variables " + std::to_string(module.spec(head)->variables.size());
  if (expected.starts_with("spec")) {
    types::Engine engine;
    engine.begin_task(100'000);
    const ProgramScope scope(program);
    return "spec " +
           notation::print(engine, notation::Elaborator(scope).elaborate(*module.spec(head)->arrows[0]));
  }
  const core::Body* body = module.body(head);
  if (body == nullptr) return "none";
  if (expected.starts_with("head")) return print_head(body->clauses.back());
  const std::string text = core::dump(*body->clauses.back().body);
  return expected.starts_with("starts") ? ("starts " + text).substr(0, expected.size()) : text;
}

void check_marks(const std::string& file) {
  const project::Workspace workspace({file}, {});
  const core::Module& module = *workspace.program().find(workspace.program().targets()[0]);
  std::istringstream lines(read_text(file));
  uint32_t number = 1;
  size_t marks = 0;
  for (std::string line; std::getline(lines, line); ++number) {
    const size_t start = line.find_first_not_of(' ');
    if (start == std::string::npos || line.compare(start + 1, 3, "=> ") != 0) continue;
    const core::FunctionHead* above = nullptr;
    for (const core::FunctionHead& head : module.functions()) {
      if (!head.generated && head.position.line < number) above = &head;
    }
    const std::string expected = line.substr(start + 4);
    EXPECT_EQ(observe(workspace.program(), module, *above, expected), expected) << file << ":" << number;
    ++marks;
  }
  EXPECT_GT(marks, 0U);
}

TEST(Lowering, Elixir) {
  check_marks("elixir.ex");
}

TEST(Lowering, Erlang) {
  check_marks("erlang_forms.erl");
}

TEST(Lowering, RecentErlang) {
  const std::string release =
      project::run({{"erl", "-noshell", "-eval", "io:put_chars(erlang:system_info(otp_release)), halt()."}})
          .output;
  if (std::stoi(release) < 29) GTEST_SKIP() << "OTP " << release;
  check_marks("erlang_recent.erl");
}

size_t count_unsupported(const core::Expr& expr);

size_t count_unsupported(std::span<const core::Clause> clauses) {
  size_t count = 0;
  for (const core::Clause& clause : clauses) {
    for (const core::Expr* part : clause.patterns) count += count_unsupported(*part);
    for (const core::Expr* part : clause.guards) count += count_unsupported(*part);
    if (clause.body != nullptr) count += count_unsupported(*clause.body);
  }
  return count;
}

size_t count_unsupported(const core::Expr& expr) {
  size_t count = expr.form == core::Form::kUnsupported ? 1 : count_unsupported(expr.clauses);
  for (const core::Expr* operand : expr.operands) count += count_unsupported(*operand);
  return count;
}

TEST(Lowering, KnowsEveryFormInTheStandardLibraries) {
  const std::string folders =
      project::run({{"elixir", "-e",
                     "for m <- [Enum, Mix, :lists, :code], do: IO.puts(Path.dirname(:code.which(m)))"}})
          .output;
  std::istringstream lines(folders);
  std::vector<std::string> paths;
  for (std::string line; std::getline(lines, line);) paths.push_back(line);
  const project::Workspace workspace(paths, {});
  ASSERT_GT(workspace.program().targets().size(), 400U);
  for (const Symbol name : workspace.program().targets()) {
    const core::Module& module = *workspace.program().find(name);
    module.types();
    for (const core::FunctionHead& head : module.functions()) {
      module.spec(head);
      const core::Body* body = module.body(head);
      EXPECT_EQ(body != nullptr ? count_unsupported(body->clauses) : 0, 0U)
          << name.text() << " " << head.name.name.text();
    }
  }
  EXPECT_EQ(workspace.failures(), std::vector<std::string>());
}

}  // namespace
}  // namespace vennet
