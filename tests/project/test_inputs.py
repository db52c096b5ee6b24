"""Loose sources, compiled code and toolchains."""

import gzip
import shutil
import unittest
from pathlib import Path

from command import VENNET, CommandTest

FAULTY = "-module(%s).\n-export([f/0]).\nf() -> lists:reverse(atom).\n"


class Sources(CommandTest):
    def test_files_as_users_save_them(self):
        text = "defmodule %s do\n  $ integer() ->\n    atom()\n  def f(x), do: x\nend\n"
        self.write("clean.ex", text % "Clean")
        self.write("ä $(b) #{c}.ex", "\ufeff" + (text % "Saved").replace("\n", "\r\n"))
        self.write("saved.erl", "\ufeff" + (FAULTY % "saved").replace("\n", "\r\n"))
        self.assertCountEqual(
            self.places(),
            ["clean.ex:4:bad-return", "ä $(b) #{c}.ex:4:bad-return", "saved.erl:3:bad-argument"]
        )

    def test_files_are_compiled_together(self):
        self.write("a.ex", "defmodule A do\n  require B\n  def f, do: {%B{}, B.m(), length(:c.f())}\nend\n")
        self.write("sub/b.ex", "defmodule B do\n  defstruct []\n  defmacro m, do: 1\nend\n")
        self.write("src/c.erl", '-module(c).\n-export([f/0]).\n-include("c.hrl").\nf() -> ?ONE.\n')
        self.write("include/c.hrl", "-define(ONE, 1).\n")
        self.assertEqual(self.places(), ["a.ex:3:bad-argument"])

    def test_a_script_is_not_run(self):
        self.write("run.exs", 'defmodule Run do\n  def f, do: length(1)\nend\nFile.write!("ran", "")\n')
        self.assertEqual(self.places("run.exs"), ["run.exs:2:bad-argument"])
        self.assertFalse((self.folder / "ran").exists())

    def test_refusals_name_the_cause(self):
        self.write("bad.ex", "\ufeffdefmodule Bad do\n  def f(, do: 1\nend\n")
        self.write("bad.erl", "\ufeff-module(bad).\nf( -> 1.\n")
        self.write("twice/a.ex", "defmodule A do\nend\n")
        self.write("twice/b.ex", "defmodule A do\nend\n")
        for arguments, cause in [
            (["bad.ex"], r"bad\.ex:\d"),
            (["bad.erl"], r"(?m)^(.*wörk/)?bad\.erl:2"),
            (["twice"], "defined"),
            (["bad.ex", "--no-compile"], "must be compiled first"),
            (["gone.ex"], "gone.ex"),
        ]:
            with self.subTest(arguments):
                self.assertRegex(self.vennet(2, "check", *arguments).stderr, cause)


class Compiled(CommandTest):
    def erlc(self, ebin, name, text, *flags):
        (self.folder / ebin).mkdir(parents=True, exist_ok=True)
        self.expect(0, "erlc", "-o", ebin, *flags, self.write(f"{name}.erl", text).name)
        return self.folder / ebin / f"{name}.beam"

    def test_unreadable_modules_do_not_stop_the_rest(self):
        good = self.erlc("ebin", "good", FAULTY % "good", "+debug_info")
        self.erlc("ebin", "plain", FAULTY % "plain")
        good.with_name("cut.beam").write_bytes(good.read_bytes()[:200])
        good.with_name("empty.beam").touch()
        good.write_bytes(gzip.compress(good.read_bytes()))
        result = self.vennet(2, "check", "ebin")
        self.assertIn("good.erl:3", result.stdout)
        self.assertIn("plain.beam: it has no debug info", result.stderr)
        self.assertIn("cut.beam: the file is damaged", result.stderr)
        self.assertIn("empty.beam: it is not", result.stderr)

    def test_libraries_beside_it_and_in_erl_libs(self):
        self.erlc("lib/one/ebin", "one", "-module(one).\n-export([f/0]).\nf() -> 1.\n", "+debug_info")
        user = "-module(two).\n-export([f/0]).\nf() -> length(one:f()).\n"
        beam = self.erlc("lib/two/ebin", "two", user, "+debug_info")
        self.assertEqual(self.places("lib/two/ebin"), ["two.erl:3:bad-argument"])
        shutil.copy(beam, self.top / "renamed.beam")
        self.vennet(0, "check", self.top / "renamed.beam")
        self.expect(1, VENNET, "check", self.top / "renamed.beam", ERL_LIBS=str(self.folder / "lib"))

    def test_toolchains(self):
        beam = self.erlc("ebin", "m", "-module(m).\n-export([f/0]).\nf() -> code:nope().\n", "+debug_info")
        erl = shutil.which("erl")
        root = self.expect(0, erl, "-noshell", "-eval", "io:put_chars(code:root_dir()), halt().").stdout
        result = self.expect(2, VENNET, "check", beam, PATH=str(self.top))
        self.assertIn("`erl` is not on PATH", result.stderr)

        # A shim that fails shows that the layout alone was used.
        for manager, file, choice in [
            ("asdf", ".tool-versions", "erlang 1.2 # x"),
            ("mise", "mise.toml", 'erlang = "1.2"'),
        ]:
            with self.subTest(manager):
                shims = self.script(f"{manager}/shims/erl", "exit 1").parent
                installs = shims.parent / "installs/erlang"
                installs.mkdir(parents=True)
                (installs / "1.2").symlink_to(root)
                chosen = self.write(file, choice + "\n")
                self.expect(1, VENNET, "check", beam, PATH=str(shims))
                chosen.unlink()

        wrapper = self.script("wrapper/erl", f"echo '{Path(root, 'lib')}'")
        self.expect(1, VENNET, "check", beam, PATH=str(wrapper.parent))

    def script(self, name, line):
        path = self.write(name, f"#!/bin/sh\n{line}\n")
        path.chmod(0o755)
        return path


if __name__ == "__main__":
    unittest.main()
