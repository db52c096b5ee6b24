"""Mix and rebar3 projects: what is found, and when the compiler runs."""

import os
import shutil
import time
import unittest

from command import VENNET, CommandTest, mix_file, run

APPLICATION = '{application, %s, [{vsn, "1"}, {applications, [kernel, stdlib]}]}.\n'


class BuildTest(CommandTest):
    def modules(self, *arguments, compiles=None, **environment):
        result = self.expect(0, VENNET, "check", "--dump", "core", *arguments, **environment)
        if compiles is not None:
            self.assertEqual("Compiling" in result.stderr, compiles, result.stderr)
        return [line.split()[1] for line in result.stdout.splitlines() if line.startswith("module ")]

    def module(self, path, name, body="def f, do: 1"):
        return self.write(path, f"defmodule {name} do\n  {body}\nend\n")


class Mix(BuildTest):
    def test_compiles_only_what_is_stale(self):
        self.write("mix.exs", mix_file("shop"))
        first = self.module("lib/a.ex", "A")
        self.assertIn("mix compile", self.vennet(2, "check", "--no-compile").stderr)
        self.assertEqual(self.modules(compiles=True), ["A"])
        self.assertEqual(self.modules(compiles=False), ["A"])

        second = self.module("lib/deep/b.ex", "B")
        self.assertEqual(self.modules("--no-compile", compiles=False), ["A"])
        self.assertIn("has changed since", self.vennet(0, "check", "--no-compile").stderr)
        self.assertEqual(self.modules(compiles=True), ["A", "B"])
        self.assertEqual(self.modules("lib/deep", compiles=False), ["B"])
        self.assertEqual(self.modules("lib/a.ex", compiles=False), ["A"])

        second.unlink()
        self.assertEqual(self.modules(compiles=True), ["A"])
        time.sleep(1)
        first.touch()
        self.modules(compiles=True)
        self.modules(compiles=False)

        self.module("lib/a.ex", "A", "def f, do: missing()")
        self.assertRegex(self.vennet(2, "check").stderr, r"(?s)`mix compile` failed.*missing/0")

    def test_umbrella_with_a_dependency_and_an_environment(self):
        self.write("mix.exs", mix_file("all").replace("app: :all", 'apps_path: "apps"'))
        self.write("vendor/mix.exs", mix_file("vendor"))
        self.module("vendor/lib/v.ex", "Vendor", "@spec id() :: atom()\n  def id, do: :v")
        shared = ', build_path: "../../_build"'
        self.write("apps/web/mix.exs", mix_file("web", shared + ', deps: [{:vendor, path: "../../vendor"}]'))
        self.module("apps/web/lib/w.ex", "Web", "def f, do: Vendor.id() + 1")
        self.write("apps/data/mix.exs", mix_file("data", shared))
        self.module("apps/data/lib/d.ex", "Data")
        self.assertEqual(self.modules(MIX_ENV="prod"), ["Data", "Web"])
        self.assertEqual(os.listdir(self.folder / "_build"), ["prod"])
        self.assertEqual(self.modules("apps/data", compiles=False, MIX_ENV="prod"), ["Data"])
        self.assertIn("apps/web/lib/w.ex:2", self.expect(1, VENNET, "check", MIX_ENV="prod").stdout)

    def test_a_computed_name_and_a_copied_project(self):
        self.write("one/mix.exs", mix_file("shop").replace(":shop", 'String.to_atom("shop")'))
        self.module("one/lib/a.ex", "A", "def f, do: length(:a)")
        self.assertEqual(self.places("one"), ["one/lib/a.ex:2:bad-argument"])
        self.write("one/mix.exs", mix_file("shop"))
        shutil.copytree(self.folder / "one", self.folder / "two", symlinks=True)
        self.assertEqual(self.places("two", "--no-compile"), ["two/lib/a.ex:2:bad-argument"])


@unittest.skipUnless(shutil.which("rebar3"), "needs rebar3")
class Rebar(BuildTest):
    def test_applications(self):
        if run("rebar3", "help", "compile", cwd=self.folder).returncode != 0:
            self.skipTest("this rebar3 was built for another OTP")
        self.write("rebar.config", "")
        for name in ("one", "two"):
            self.write(f"apps/{name}/src/{name}.app.src", APPLICATION % name)
            self.write(f"apps/{name}/src/{name}.erl", f"-module({name}).\n-export([f/0]).\nf() -> 1.\n")
        self.assertEqual(self.modules(compiles=True), ["one", "two"])
        self.assertEqual(self.modules(compiles=False), ["one", "two"])
        time.sleep(1)  # rebar3 compares whole seconds.
        self.write("apps/two/src/two.erl", "-module(two).\n-export([f/0]).\nf() -> length(one:f()).\n")
        self.assertEqual(self.places(), ["apps/two/src/two.erl:3:bad-argument"])


if __name__ == "__main__":
    unittest.main()
