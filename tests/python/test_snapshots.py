"""Each program in infer/ has its stub beside it. UPDATE=1 in the environment rewrites the stubs."""

import ast
import os
import unittest
from pathlib import Path

from command import CommandTest

PROGRAMS = sorted(Path(__file__).resolve().with_name("infer").glob("*.py"))


class Snapshots(CommandTest):
    def test_stubs(self):
        self.assertTrue(PROGRAMS)
        for program in PROGRAMS:
            with self.subTest(program.name):
                stub = self.vennet(0, "infer", self.write(program.name, program.read_text())).stdout
                ast.parse(stub)
                if os.environ.get("UPDATE"):
                    program.with_suffix(".stub").write_text(stub)
                self.assertEqual(stub, program.with_suffix(".stub").read_text())

    def test_the_programs_have_no_faults(self):
        self.assertEqual(self.places(*(self.write(path.name, path.read_text()) for path in PROGRAMS)), [])

    def test_as_windows_saves_them(self):
        for program in PROGRAMS:
            with self.subTest(program.name):
                saved = "\ufeff" + program.read_text().replace("    ", "\t").replace("\n", "\r\n")
                stub = self.vennet(0, "infer", self.write(program.name, saved)).stdout
                self.assertEqual(stub, program.with_suffix(".stub").read_text())


if __name__ == "__main__":
    unittest.main()
