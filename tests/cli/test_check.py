"""`vennet check` from outside: formats, exit statuses and the controls over reports."""

import json
import os
import shutil
import unittest

from command import REPOSITORY, CommandTest, mix_file

FAULTY = """defmodule Faulty do
  def port do
    raw = System.get_env("PORT")
    String.to_integer(raw)
  end

  def label(count) when is_integer(count), do: String.upcase(count)
end
"""
WARNING = "lib/faulty.ex:4:unhandled-value"
ERROR = "lib/faulty.ex:7:bad-argument"


class Project(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("mix.exs", mix_file("faulty"))
        self.write("lib/faulty.ex", FAULTY)

    def test_formats(self):
        text = self.vennet(1, "check")
        self.assertIn("4 │     String.to_integer(raw)\n", text.stdout)
        self.assertNotIn("\x1b", text.stdout)
        self.assertTrue(text.stderr.endswith("1 error and 1 warning in 1 file.\n"), text.stderr)
        self.assertEqual(self.vennet(1, "check", "-j1").stdout, text.stdout)
        self.assertIn("\x1b[", self.vennet(1, "check", "--color", "always").stdout)
        self.assertEqual(self.vennet(1, "check", "--quiet").stderr, "")
        self.assertIn("peak memory", self.vennet(1, "check", "--stats").stderr)
        self.assertIn("port", self.vennet(0, "check", "--dump", "core").stdout)
        self.assertEqual(self.places(), [WARNING, ERROR])

        both = self.vennet(1, "check", "--format", "github", "--format", "short", ".").stdout.splitlines()
        self.assertRegex(both[0], r"^::warning file=lib/faulty.ex,line=4,col=\d+,title=unhandled-value::")
        self.assertRegex(both[3], r"^lib/faulty.ex:7:\d+:bad-argument ")

        sarif = self.write("out.sarif", self.vennet(1, "check", "--format", "sarif").stdout)
        self.expect(0, "jsonschema", "--instance", sarif, os.environ["SARIF_SCHEMA"])
        results = json.loads(sarif.read_text())["runs"][0]["results"]
        self.assertEqual([result["level"] for result in results], ["warning", "error"])

    def test_exit_status_follows_severities(self):
        self.vennet(1, "check", "--fail-on", "error")
        self.vennet(0, "check", "--ignore-exit-status")
        self.write("vennet.toml", 'fail-on = "error"\n[severity]\nbad-argument = "warning"\n')
        self.vennet(0, "check")
        self.vennet(1, "check", "--fail-on", "warning")
        self.write("vennet.toml", "exlude = []\n")
        self.assertIn("did you mean `exclude`?", self.vennet(2, "check", "--ignore-exit-status").stderr)

    def test_baseline_survives_moved_lines(self):
        self.vennet(0, "check", "--update-baseline")
        self.assertIn("2 in the baseline", self.vennet(0, "check").stderr)
        moved = FAULTY.replace("do\n", "do\n  def new, do: String.upcase(:atom)\n\n", 1)
        self.write("lib/faulty.ex", moved.replace("String.to_integer(raw)", "raw"))
        self.assertEqual(self.places(), ["lib/faulty.ex:2:bad-argument"])
        self.assertIn("vennet-baseline.jsonl:3:unused-ignore", self.places("--list-unused-filters"))
        self.assertEqual(len(self.places("--no-baseline")), 2)

    def test_dialyxir_controls(self):
        self.write("lib/faulty.ex", FAULTY.replace("\n\n", "\n  @dialyzer {:nowarn_function, label: 1}\n"))
        self.assertEqual(self.places(), [WARNING])
        self.write(".dialyzer_ignore.exs", '[{"lib/faulty.ex", :call}, {"lib/faulty.ex", :no_return}]')
        self.assertIn("Added 1 ignore to vennet.toml", self.vennet(0, "import-dialyxir").stdout)
        self.assertEqual(self.places("--list-unused-filters"), [])

    def test_strict_modules(self):
        loose = "defmodule Faulty.Loose do\n  @spec f(term()) :: integer()\n  def f(x), do: x\nend\n"
        self.write("lib/faulty.ex", loose)
        self.assertEqual(self.places(), [])
        self.assertEqual(self.places("--strict"), ["lib/faulty.ex:3:bad-return"])
        self.write("vennet.toml", 'strict = ["Faulty.*"]')
        self.assertEqual(self.places(), ["lib/faulty.ex:3:bad-return"])
        self.write("vennet.toml", 'strict = ["Faulty"]')
        self.assertEqual(self.places(), [])


class Others(CommandTest):
    def test_the_demo_shows_its_five_faults(self):
        shutil.copytree(REPOSITORY / "examples/shop", self.folder / "shop", ignore=lambda *_: ["_build"])
        expected = [
            "shop/lib/shop/cart.ex:18:unhandled-value",
            "shop/lib/shop/endpoint.ex:8:unhandled-value",
            "shop/lib/shop/order.ex:15:bad-return",
            "shop/lib/shop/order.ex:18:missing-clause",
            "shop/lib/shop/receipt.ex:6:missing-key",
        ]
        self.assertEqual(self.places("shop"), expected)

    def test_ruby_and_python_share_the_controls(self):
        self.write("a.rb", "1.upcase\n")
        self.write("b.py", "(1).upper()\n")
        self.write("c.py", "(1).upper()  # vennet:ignore undefined-function\n")
        self.write("vendor/d.rb", "1.upcase\n")
        self.assertEqual(self.places(), ["a.rb:1:undefined-function", "b.py:1:undefined-function"])
        self.vennet(0, "check", "--update-baseline")
        self.assertEqual(self.places(), [])

    def test_mistakes_on_the_command_line(self):
        for arguments, complaint in [
            (["chek"], "did you mean `check`?"),
            (["check", "--formt"], "did you mean `--format`?"),
            (["check", "--format", "xml"], "`xml` is not one of"),
            (["check", "-j", "0"], "not a number from 1"),
            (["check", "absent.ex"], "cannot read absent.ex: No such file"),
            (["check", "--baseline", "absent"], "there is no baseline absent"),
            (["check"], "found no Elixir, Erlang, Ruby or Python code"),
            (["explain", "bad-retrun"], "did you mean `bad-return`?"),
        ]:
            with self.subTest(arguments):
                self.assertIn(complaint, self.vennet(2, *arguments).stderr)

    def test_every_listed_code_is_explained(self):
        for line in self.vennet(0, "explain").stdout.splitlines():
            code = line.split()[0]
            self.assertIn(f"[{code}]", self.vennet(0, "explain", code).stdout)


if __name__ == "__main__":
    unittest.main()
