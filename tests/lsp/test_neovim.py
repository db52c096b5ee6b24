"""The language server under a real client."""

import unittest
from pathlib import Path

from command import CommandTest, mix_file

SOURCE = """defmodule A do
  def f(count) when is_integer(count), do: {"😀é", String.upcase(count)}

  def double(x) when is_integer(x), do: x * 2
end
"""


class Neovim(CommandTest):
    def test_a_session(self):
        self.write("mix.exs", mix_file("a"))
        file = self.write("lib/a.ex", SOURCE)
        script = Path(__file__).resolve().with_name("session.lua")
        command = ["nvim", "--headless", "--clean", "-n", file, "-c", "lua dofile(vim.env.SCRIPT)"]
        self.expect(
            0, *command, SCRIPT=str(script), XDG_CACHE_HOME=str(self.top), XDG_STATE_HOME=str(self.top)
        )
        self.assertIn("  @spec double(integer()) :: integer()\n  def double", file.read_text())


if __name__ == "__main__":
    unittest.main()
