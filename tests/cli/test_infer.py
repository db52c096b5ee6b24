"""`vennet infer` from outside: choosing what to print, and writing it into sources."""

import json
import re
import unittest

from command import CommandTest, mix_file

SOURCE = """defmodule Sums do
  @spec declared(integer()) :: integer()
  def declared(x), do: x

  @doc "Doubles."
  # A remark that belongs to the definition.
  def double(x) when is_integer(x), do: x * 2

  def greet(name, mark \\\\ "!")
  def greet(name, mark) when is_binary(name), do: name <> mark

  def short, do: 1_000_000
  def long(), do: %{the_first_rather_long_key: :one, the_second_rather_long_key: {:two, "2"}, z: 3}

  for name <- [:a, :b] do
    def unquote(name)(), do: :made
  end
end
"""


class Elixir(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("mix.exs", mix_file("sums"))
        self.file = self.write("lib/sums.ex", SOURCE)

    def assert_only_lines_were_added(self, before, after):
        remaining = iter(after.splitlines(keepends=True))
        self.assertTrue(all(line in remaining for line in before.splitlines(keepends=True)), after)

    def test_printing(self):
        spec = "@spec double(integer()) :: integer()\n"
        self.assertIn(spec, self.vennet(0, "infer").stdout)
        self.assertEqual(self.vennet(0, "infer", "Sums.double/1").stdout, spec)
        self.assertRegex(self.vennet(0, "infer", "--style", "dollar", "Sums.double").stdout, r"# \$ .*->")
        self.assertIn("@spec greet(", self.vennet(0, "infer", ".", "--only", "Sums.greet/1").stdout)
        row = json.loads(self.vennet(0, "infer", "--format", "json", "Sums.declared/1").stdout)
        self.assertEqual((row["file"], row["line"], row["declared"]), ("lib/sums.ex", 3, True))
        self.assertIn("did you mean double/1?", self.vennet(2, "infer", "Sums.duoble/1").stderr)
        self.assertIn("did you mean Sums?", self.vennet(2, "infer", "Summs").stderr)

    def test_written_specs_compile_are_formatted_and_check_clean(self):
        self.expect(0, "mix", "format", "lib/sums.ex")
        before = self.file.read_text()
        self.file.chmod(0o640)
        self.assertIn("Wrote 4 signatures into 1 file.", self.vennet(0, "infer", "--write").stderr)
        after = self.file.read_text()
        self.assertEqual(re.findall(r"@spec (\w+)", after), ["declared", "double", "greet", "short", "long"])
        self.assertIn('"Doubles."\n  @spec double(integer()) :: integer()\n  # A remark', after)
        self.assert_only_lines_were_added(before, after)
        self.assertEqual(self.file.stat().st_mode & 0o777, 0o640)
        self.expect(0, "mix", "format", "--check-formatted", "lib/sums.ex")
        self.expect(0, "mix", "compile", "--force", "--warnings-as-errors")
        self.assertEqual(self.places(), [])
        self.assertIn("Wrote 0 signatures", self.vennet(0, "infer", "--write").stderr)

    def test_a_spec_that_would_bring_a_report_is_left_out(self):
        # The spec of pad/1 would say number(), and a float is no count.
        pad = 'def pad(x), do: String.duplicate(" ", x + 1)'
        self.write("lib/sums.ex", f"defmodule Sums do\n  {pad}\n  def one, do: 1\nend\n")
        self.assertIn("new reports:\n  lib/sums.ex:2: pad/1\n", self.vennet(0, "infer", "--write").stderr)
        self.assertEqual(re.findall(r"@spec (\w+)", self.file.read_text()), ["one"])
        self.assertEqual(self.places(), [])

    def test_dollar_signatures_keep_windows_line_ends(self):
        before = SOURCE.replace("\n", "\r\n")
        self.write("lib/sums.ex", before)
        self.vennet(0, "infer", "--write", "--style", "dollar", "Sums.double/1")
        after = self.file.read_bytes().decode()
        self.assertEqual(after.count("# $"), 1)
        self.assertEqual(after.count("\n"), after.count("\r\n"))
        self.assert_only_lines_were_added(before, after)
        self.assertEqual(self.places(), [])

    def test_stale_beams_write_nothing_in_the_wrong_place(self):
        self.vennet(0, "check")
        shifted = "\n\n\n" + SOURCE
        self.write("lib/sums.ex", shifted)
        self.vennet(0, "infer", "--write", "--no-compile", "Sums.double/1")
        self.assertEqual(self.file.read_text(), shifted)


class Others(CommandTest):
    def test_erlang(self):
        source = "-module(m).\n-export([f/1]).\n\n%% Doubles.\nf(X) when is_integer(X) -> X * 2.\n"
        file = self.write("m.erl", source)
        self.vennet(0, "infer", "--write", "m.erl")
        self.assertEqual(
            file.read_text(), source.replace("\nf(X)", "\n-spec f(integer()) -> integer().\nf(X)")
        )

    def test_ruby_and_python_signatures_go_to_files(self):
        self.write("a.rb", "def double(x) = x * 2\ndouble(1)\n")
        self.write("b.py", "def double(x):\n    return x * 2\n\n\ndouble(1)\n")
        self.vennet(0, "infer", "--write")
        self.assertIn("-> Integer", (self.folder / "sig/a.rbs").read_text())
        self.assertIn("-> int", (self.folder / "typings/b.pyi").read_text())

        self.write("typings/b.pyi", "# Mine.\n")
        self.assertIn("left typings/b.pyi alone", self.vennet(0, "infer", "-o", "typings", "b.py").stderr)
        self.assertEqual((self.folder / "typings/b.pyi").read_text(), "# Mine.\n")


if __name__ == "__main__":
    unittest.main()
