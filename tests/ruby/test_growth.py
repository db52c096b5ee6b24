"""Programs on which an abstract interpreter is apt to blow up. Work is counted in steps, not in time."""

import re
import unittest

from command import VENNET, CommandTest, run


def lines(count, line):
    return "".join(line(index) + "\n" for index in range(count))


PROGRAMS = {
    "branches": lambda n: "x = 1\n" + lines(n, lambda i: f"x = rand < 0.5 ? x : :s{i}"),
    "calls that fan out": lambda n: lines(n, lambda i: f"def f{i}(x) = [f{i + 1}([x]), f{i + 1}(x.to_s)]")
    + f"def f{n}(x) = x\nf0(1)\n",
    "nested loops": lambda n: "x = 1\n" + "while rand < 0.5\n" * n + "x = [x]\n" + "end\n" * n,
    "nested blocks": lambda n: "x = 1\n" + "2.times do\n" * n + "x = x.to_s\n" + "end\n" * n,
    "nested handlers": lambda n: "x = 1\n" + "begin\n" * n + "x = [x]\n" + "rescue\nretry\nensure\nend\n" * n,
    "containers in a ring": lambda n: lines(n, lambda i: f"$a{i} = [{i}]\n$a{i} = [$a{(i + 1) % n}, $a{i}]")
    + lines(n, lambda i: f"$a{i} = $a{(i + 1) % n}"),
    "records around records": lambda n: "x = 1\n" + "x = { k: x } if rand < 0.5\n" * n,
    "methods of one name": lambda n: lines(n, lambda i: f"class C{i}\n  def go(other) = other.go(1)\nend"),
    "subclasses": lambda n: "class Base\n  def go(other) = other.step\nend\n"
    + lines(n, lambda i: f"class C{i} < Base\n  def step = self\nend\nC{i}.new.go(C{i // 2}.new)"),
    "growing arguments": lambda n: lines(n, lambda i: f"def g{i}(*a) = g{i}(a, *a, {{ a: a }})\ng{i}(1)"),
    "closures": lambda n: lines(n, lambda i: f"def h{i}(f) = $a ? f.() : h{i}(-> {{ f }})\nh{i}(-> {{ 1 }})"),
}


class Growth(CommandTest):
    def steps(self, text):
        self.write("a.rb", text)
        self.vennet(0, "infer", "a.rb")
        result = run(VENNET, "check", "--stats", "a.rb", cwd=self.folder)
        self.assertIn(result.returncode, (0, 1), result.stderr)
        return int(re.search(r"^steps +(\d+)", result.stderr, re.MULTILINE)[1])

    def test_steps_grow_with_the_size_of_the_program(self):
        for name, program in PROGRAMS.items():
            with self.subTest(name):
                small, large = self.steps(program(80)), self.steps(program(160))
                self.assertGreater(small, 0)
                # Each level of loops may repeat those within it once, and nesting has a limit.
                self.assertLess(large, (4.5 if name.startswith("nested") else 3) * small)


if __name__ == "__main__":
    unittest.main()
