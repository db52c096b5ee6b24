#include <gtest/gtest.h>

#include "../support/scratch.h"
#include "base/input_error.h"
#include "project/workspace.h"

namespace vennet {
namespace {

std::string refresh(project::Workspace& workspace) {
  std::string names;
  workspace.refresh([&](std::span<const Symbol> changed) {
    for (const Symbol name : changed) names += std::string(name.text()) + " ";
  });
  return names;
}

TEST(Workspace, RefreshReplacesOnlyWhatChanged) {
  const testing::Scratch scratch;
  scratch.write("a.erl", "-module(a).\n");
  scratch.write("b.erl", "-module(b).\n");
  project::Workspace workspace({"."}, {});
  const core::Program& program = workspace.program();
  const core::Module* kept = program.find(Symbol("a"));
  const core::Module* library = program.find(Symbol("lists"));
  program.find(Symbol("b"));
  EXPECT_EQ(refresh(workspace), "");

  // Comments hold signatures, so a change to one counts.
  scratch.write("b.erl", "-module(b). % new\n");
  scratch.write("fresh.erl", "-module(fresh).\n");
  EXPECT_EQ(refresh(workspace), "b fresh ");
  EXPECT_EQ(program.find(Symbol("a")), kept);
  EXPECT_EQ(program.find(Symbol("lists")), library);

  scratch.write("b.erl", "-module(b");
  EXPECT_THROW(refresh(workspace), InputError);
  EXPECT_NE(program.find(Symbol("b")), nullptr);

  std::filesystem::remove("b.erl");
  EXPECT_EQ(refresh(workspace), "b ");
  EXPECT_FALSE(program.exists(Symbol("b")));
}

TEST(Workspace, ImplementationsAreToldFromNames) {
  const testing::Scratch scratch;
  scratch.write("p.ex", R"(
    defprotocol P, do: def(f(x))
    defmodule S, do: defstruct([])
    defmodule P.Helper, do: nil
    defimpl P, for: [S, Integer], do: def(f(x), do: x)
  )");
  const project::Workspace workspace({"p.ex"}, {});
  const core::Program& program = workspace.program();
  EXPECT_EQ(program.implementations(Symbol("Elixir.P")),
            (std::vector{Symbol("Elixir.Integer"), Symbol("Elixir.S")}));
  EXPECT_TRUE(program.find(Symbol("Elixir.P"))->facts().is_protocol);
  EXPECT_EQ(program.find(Symbol("Elixir.P.S"))->facts().implemented_for, Symbol("Elixir.S"));
}

}  // namespace
}  // namespace vennet
