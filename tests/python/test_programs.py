"""Whole programs: packages, stubs beside sources, tests as evidence, output and bad input."""

import ast
import json
import sysconfig
import unittest
from pathlib import Path

from command import VENNET, CommandTest

DOUBLE = "def double(value):\n    return value * 2\n"


class Packages(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("shop/__init__.py", "from .cart import Cart\n")
        self.write("shop/item.py", "class Item:\n    def __init__(self, cost):\n        self.price = cost\n")
        self.write(
            "shop/cart.py",
            "from . import item\n"
            "class Cart:\n"
            "    def __init__(self):\n"
            "        self.items = []\n"
            "    def add(self, price):\n"
            "        self.items.append(item.Item(price))\n",
        )
        self.write(
            "tests/test_cart.py",
            "import pytest\n"
            "from shop import Cart\n"
            "@pytest.fixture\n"
            "def cart():\n"
            "    return Cart()\n"
            "@pytest.mark.parametrize('price', [1.5, 2.5])\n"
            "def test_add(cart, price):\n"
            "    cart.add(price)\n",
        )

    def stubs(self, *paths):
        self.vennet(0, "infer", "-o", "out", *paths)
        out = self.folder / "out"
        return {str(path.relative_to(out)): path.read_text() for path in out.rglob("*.pyi")}

    def test_tests_are_evidence_and_get_no_stubs(self):
        stubs = self.stubs(".")
        self.assertEqual(sorted(stubs), ["shop/__init__.pyi", "shop/cart.pyi", "shop/item.pyi"])
        self.assertIn("from shop.cart import Cart as Cart\n", stubs["shop/__init__.pyi"])
        self.assertIn("from shop.item import Item\n", stubs["shop/cart.pyi"])
        self.assertIn("    items: list[Item]\n", stubs["shop/cart.pyi"])
        self.assertIn("    price: float\n", stubs["shop/item.pyi"])

    def test_a_stub_lies_under_its_full_name(self):
        self.assertEqual(list(self.stubs("shop/cart.py")), ["shop/cart.pyi"])

    def test_an_edited_stub_is_left_alone(self):
        edited = self.stubs(".")["shop/item.pyi"] + "LIMIT: int\n"
        self.write("out/shop/item.pyi", edited)
        self.assertEqual(self.stubs(".")["shop/item.pyi"], edited)

    def test_threads_change_nothing(self):
        self.assertEqual(self.vennet(0, "infer", "-j", "1").stdout, self.vennet(0, "infer", "-j", "4").stdout)

    def test_imports_may_form_a_cycle(self):
        self.write("a.py", "import b\ndef one():\n    return 1\ndef two():\n    return b.text()\n")
        self.write("b.py", "import a\ndef text():\n    return str(a.one())\n")
        self.assertIn("def two() -> str: ...", self.vennet(0, "infer", "a.py").stdout)


class Declarations(CommandTest):
    def test_a_stub_beside_its_source_wins_and_is_checked(self):
        self.write("sums.py", DOUBLE + "def name():\n    return 1\ndouble('a')\n")
        self.write("sums.pyi", "def double(value: float) -> float: ...\ndef name() -> str: ...\n")
        self.assertIn("def double(value: float) -> float: ...", self.vennet(0, "infer", "sums.py").stdout)
        self.assertEqual(self.places("sums.py"), ["sums.py:4:bad-return", "sums.py:5:bad-argument"])

    def test_an_installed_package_gives_its_annotations(self):
        self.write("env/lib/python3.11/site-packages/clock.py", "def now() -> float:\n    raise SystemExit\n")
        self.write("main.py", "import clock\ndef started():\n    return clock.now()\n")
        result = self.expect(0, VENNET, "infer", "main.py", VIRTUAL_ENV=str(self.folder / "env"))
        self.assertEqual(result.stdout, "def started() -> float: ...\n")

    def test_a_name_that_a_member_hides_is_qualified(self):
        self.write("main.py", "class Store:\n    def list(self):\n        return [1]\n")
        self.assertIn("def list(self) -> builtins.list[int]: ...", self.vennet(0, "infer", "main.py").stdout)

    def test_the_syntax_of_python_3_13(self):
        self.write(
            "main.py",
            "type Pair[T] = tuple[T, T]\n"
            "def first[T](pair: Pair[T]) -> T:\n"
            "    return pair[0]\n"
            "def caught():\n"
            "    try:\n"
            "        return f'{first(('a', 'b'))!r:>{3}}'\n"
            "    except* ValueError:\n"
            "        raise\n",
        )
        self.assertEqual(
            self.vennet(0, "infer", "main.py").stdout,
            "type Pair[T] = tuple[T, T]\ndef first[T](pair: Pair[T]) -> T: ...\ndef caught() -> str: ...\n",
        )


class Output(CommandTest):
    def test_json_gives_each_variable(self):
        self.write("main.py", DOUBLE + "größe = double(1)\ngröße = {'a': [1.5]}\n")
        facts = map(json.loads, self.vennet(0, "infer", "--format", "json", "main.py").stdout.splitlines())
        self.assertEqual(
            [[fact[key] for key in ("line", "column", "kind", "scope", "name", "type")] for fact in facts],
            [
                [1, 5, "return", "double", "double", "int"],
                [1, 12, "parameter", "double", "value", "int"],
                [3, 1, "variable", "", "größe", "int"],
                [4, 1, "variable", "", "größe", "dict[str, list[float]]"],
                [4, 1, "item", "", "größe['a']", "list[float]"],
                [4, 1, "item", "", "größe['a'][0]", "float"],
            ],
        )

    def test_a_report_shows_the_call_that_leads_to_it(self):
        self.write("main.py", "def shout(text):\n    return text.upper()\nshout(1)\n")
        report = self.vennet(1, "check", "main.py").stdout
        self.assertIn("int has no attribute `upper`", report)
        self.assertIn("calls shout", report)

    def test_stubs_of_the_standard_library_parse(self):
        library = Path(sysconfig.get_path("stdlib"))
        self.vennet(0, "infer", "-o", "out", library / "email", library / "json", library / "argparse.py")
        stubs = list((self.folder / "out").rglob("*.pyi"))
        self.assertGreater(len(stubs), 30)
        for stub in stubs:
            ast.parse(stub.read_text())


class BadInput(CommandTest):
    def test_the_rest_of_a_broken_file_is_read(self):
        self.write("main.py", DOUBLE + "double(1)\ndef broken():\n    return 1 +* )\n")
        result = self.vennet(2, "infer", "main.py")
        self.assertIn("main.py:5", result.stderr)
        self.assertIn("def double(value: int) -> int: ...", result.stdout)

    def test_each_beginning_of_a_file(self):
        for program in sorted(Path(__file__).with_name("infer").glob("*.py")):
            text = program.read_text()
            for length in range(0, len(text), 37):
                self.write(f"{program.stem}_{length}.py", text[:length])
        for command in ("infer", "check"):
            self.assertIn("does not parse", self.vennet(2, command).stderr)

    def test_nesting_past_the_limit_is_refused(self):
        self.write("deep.py", "x = " + "[" * 1100 + "]" * 1100)
        self.write("fine.py", DOUBLE)
        result = self.vennet(2, "infer")
        self.assertIn("deep.py:1: the code is nested more than 1000 levels deep", result.stderr)
        self.assertIn("def double", result.stdout)

    def test_a_chain_past_the_limit_is_refused(self):
        self.write("long.py", "if input():\n    pass\n" + "elif input():\n    pass\n" * 2001)
        self.assertIn("long.py:1: this has more than 2000 clauses", self.vennet(2, "check").stderr)

    def test_a_file_in_latin_1(self):
        (self.folder / "old.py").write_bytes(b"# coding: latin-1\ndef name(text='\xe9'):\n    return text\n")
        self.assertEqual(self.vennet(0, "infer").stdout, "def name(text: str = ...) -> str: ...\n")

    def test_classes_that_inherit_from_themselves(self):
        self.write("main.py", "class A(B): pass\nclass B(A): pass\nC = C\nclass D(C): pass\nA().x, D().y\n")
        ast.parse(self.vennet(0, "infer").stdout)


if __name__ == "__main__":
    unittest.main()
