"""Programs on which an interpreter can blow up. Twice the size may take about twice the steps."""

import re
import unittest

from command import CommandTest


def lines(template, size):
    return "".join(template.format(n=n, next=n + 1) for n in range(size))


def doubling_calls(size):
    chain = lines("def f{n}(x):\n    return f{next}((x, x)), f{next}([x])\n", size)
    return f"{chain}def f{size}(x):\n    return x\nf0(1)\n"


def nested_loops(size):
    loops = "".join(f"{' ' * (n + 1)}for x{n} in [x]:\n{' ' * (n + 2)}x = [x, {n}]\n" for n in range(size))
    return f"def f(x):\n{loops} return x\nf(1)\n"


def nested_handlers(size):
    opening = "".join(f"{' ' * (n + 1)}try:\n{' ' * (n + 2)}x = [x]\n" for n in range(size))
    closing = "".join(f"{' ' * (n + 1)}finally:\n{' ' * (n + 2)}x = (x,)\n" for n in reversed(range(size)))
    return f"def f(x):\n{opening}{closing} return x\nf(1)\n"


def branches(size):
    body = lines("    if input():\n        x = {{'k{n}': x}}\n", size)
    return f"def f(x):\n{body}    return x\nf(1)\n"


def many_classes(size):
    classes = lines("class C{n}(Base):\n    def f(self, x):\n        return x\nall.append(C{n}())\n", size)
    return f"class Base: pass\nall = []\n{classes}for a in all:\n    for b in all:\n        a.f(b)\n"


def stacked_decorators(size):
    wrap = "def wrap(f):\n    return lambda *args, **kwargs: [f(*args, 1, **kwargs)]\n"
    return wrap + "@wrap\n" * size + "def f(*args):\n    return args\nf()\n"


def diamonds(size):
    ladder = "class L{n}(C{n}): pass\nclass R{n}(C{n}): pass\nclass C{next}(L{n}, R{n}): pass\n"
    return f"class C0:\n    def f(self):\n        return self.missing\n{lines(ladder, size)}"


def long_elif_chain(size):
    chain = lines("    elif x == {n}:\n        return [x]\n", size)
    return f"def f(x):\n    if x == 0:\n        return 0\n{chain}"


SIZES = {
    doubling_calls: 100,
    nested_loops: 10,
    nested_handlers: 20,
    branches: 100,
    many_classes: 300,
    stacked_decorators: 100,
    diamonds: 30,
    long_elif_chain: 1000,
}
# Python lets only 20 loops nest. After n branches a variable holds n containers, and each goes into the next.
QUADRATIC = {nested_loops, branches}


class Growth(CommandTest):
    def steps(self, command, program):
        self.write("main.py", program)
        result = self.vennet(0, command, "--stats", "main.py")
        self.assertLess(len(result.stdout), 20 * len(program) + 1000)
        return int(re.search(r"^steps +(\d+)", result.stderr, re.MULTILINE)[1])

    def test_steps_grow_with_the_program(self):
        for generate, size in SIZES.items():
            for command in ("infer", "check"):
                with self.subTest(f"{command} {generate.__name__}"):
                    small, large = (self.steps(command, generate(count)) for count in (size, 2 * size))
                    self.assertGreater(small, 0)
                    self.assertLess(large, (5 if generate in QUADRATIC else 3) * small)


if __name__ == "__main__":
    unittest.main()
