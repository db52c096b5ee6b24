"""Ruby as projects have it: several files, signatures, tests, and text that is not clean."""

import json
import unittest

from command import VENNET, CommandTest

CART = """class Cart
  def total(prices)
    prices.sum
  end
end
"""


class Projects(CommandTest):
    def infer(self, *paths):
        return self.vennet(0, "infer", *paths).stdout

    def test_tests_are_evidence_and_are_not_written(self):
        self.write("lib/cart.rb", CART)
        self.write(
            "test/cart_test.rb",
            """require "minitest/autorun"
require "cart"
class CartTest < Minitest::Test
  def test_total = assert_equal(1.5, Cart.new.total([1.5] * 2))
  def test_refusal = assert_raises(NoMethodError) { Cart.new.total(:none) }
end
""",
        )
        self.assertEqual(self.infer("."), "class Cart\n  def total: (Array[Float] prices) -> Float\nend\n")
        self.assertEqual(self.places(), [])

    def test_a_method_that_does_not_parse_keeps_its_class(self):
        self.write("a.rb", "class A\n  def bad(x)\n    f(x, ]\n    if x\n  end\n  def good = 1\nend\n")
        result = self.vennet(2, "infer", "a.rb")
        self.assertEqual(
            result.stdout, "class A\n  def bad: (*untyped) -> untyped\n  def good: () -> Integer\nend\n"
        )
        self.assertIn("the method `bad` is left untyped", result.stderr)

    def test_a_file_named_after_a_library_may_only_add_to_it(self):
        self.write("ext/pathname.rb", 'require "pathname"\nclass Pathname\n  def short = basename\nend\n')
        self.write("ext/widget.rb", 'require "gadget"\nmodule Gadget\nend\nGadget.new\n')
        self.assertIn("def short: () -> Pathname", self.infer("."))
        self.assertEqual(self.places(), [])

    def test_a_module_is_included_once(self):
        self.write("a.rb", "class A\n  include Comparable\nend\n" * 2)
        self.assertEqual(self.infer("a.rb").count("include"), 1)

    def test_a_reopened_library_is_named(self):
        self.write("a.rb", 'require "erb"\nclass ERB\n  def one = 1\nend\n')
        self.assertIn("# Needs the signatures of: erb\n", self.infer("a.rb"))

    def test_specs_are_evidence(self):
        self.write("lib/cart.rb", CART)
        self.write("spec/cart_spec.rb", 'describe(Cart) { it("adds") { Cart.new.total([1] * 2) } }\n')
        self.assertIn("(Array[Integer] prices) -> Integer", self.infer("."))

    def test_a_required_file_is_read_and_not_written(self):
        self.write("cart.rb", CART)
        self.write("main.rb", 'require_relative "cart"\ndef bill = Cart.new.total([1.5])\n')
        self.assertEqual(self.infer("main.rb"), "class Object\n  def bill: () -> Float\nend\n")

    def test_signatures_in_sig_win_and_are_checked(self):
        self.write("lib/cart.rb", CART + "def bill = Cart.new.total([1])\nCart.new.total(1)\n")
        self.write("sig/cart.rbs", "class Cart\n  def total: (Array[Integer]) -> String\nend\n")
        self.assertEqual(self.places("lib"), ["lib/cart.rb:3:bad-return", "lib/cart.rb:7:bad-argument"])
        output = self.infer("lib")
        self.assertIn("def bill: () -> String", output)
        self.assertNotIn("def total", output)

    def test_a_collection_with_generics_and_interfaces(self):
        self.write("Gemfile", "")
        self.write(
            ".gem_rbs_collection/box/1.0/box.rbs",
            """interface _Source[T]
  def fetch: () -> T
end
class Box[T]
  def self.from: [U] (_Source[U]) -> Box[U]
  def map: [U] () { (T) -> U } -> Box[U]
end
""",
        )
        self.write("a.rb", "class Tap\n  def fetch = 1\nend\ndef box = Box.from(Tap.new).map(&:to_s)\n")
        self.assertIn("def box: () -> Box[String]", self.infer("a.rb"))

    def test_written_files_do_not_feed_back(self):
        self.write("cart.rb", CART + "Cart.new.total([1])\n")
        self.vennet(0, "infer", "--write")
        self.write("cart.rb", CART + "Cart.new.total([1.5])\n")
        self.vennet(0, "infer", "--write")
        self.assertIn("-> Float", (self.folder / "sig/cart.rbs").read_text())

    def test_a_report_shows_the_calls_that_led_to_it(self):
        self.write("a.rb", "def inner(x) = x.upcase\ndef outer(x) = inner(x)\n\n\nouter(1)\n")
        result = self.vennet(1, "check", "a.rb")
        self.assertIn("calls inner", result.stdout)
        self.assertIn("calls outer", result.stdout)

    def test_json(self):
        self.write("a.rb", "def one = 1\n")
        record = json.loads(self.infer("--format", "json", "a.rb"))
        fields = [record[key] for key in ("line", "function", "signature")]
        self.assertEqual(fields, [1, "one", "() -> Integer"])

    def test_a_syntax_error_costs_only_its_method(self):
        self.write("a.rb", "class A\n  def broken\n    1 + * 2 )\n  end\n\n  def fine = 1\nend\n")
        result = self.vennet(2, "infer", "a.rb")
        self.assertRegex(result.stderr, r"a\.rb:3:\d+: this does not parse")
        self.assertIn("def fine: () -> Integer", result.stdout)

    def test_a_block_comment_ends_only_at_the_start_of_a_line(self):
        self.write("a.rb", 'def one\n=begin\n"=end" (\n=end\n  1\nend\n')
        self.assertIn("def one: () -> Integer", self.infer("a.rb"))

    def test_bad_rbs_is_named(self):
        self.write("a.rb", "def one = 1\n")
        self.write("sig/a.rbs", "class A\n  def one: (\nend\n")
        self.assertRegex(self.vennet(2, "check", "a.rb").stderr, r"sig/a\.rbs:\d+: .*expected")

    def test_nesting_past_the_limits_is_refused(self):
        self.write("a.rb", "[" * 5000 + "]" * 5000)
        self.assertRegex(self.vennet(2, "check", "a.rb").stderr, r"a\.rb.*nest")
        self.write("a.rb", "1\n")
        self.write("sig/a.rbs", "A: " + "[" * 5000 + "]" * 5000)
        self.assertIn("nested more than", self.vennet(2, "check", "a.rb").stderr)

    def test_a_missing_rbs_gem_is_explained(self):
        self.write("a.rb", "1\n")
        result = self.expect(2, VENNET, "check", "a.rb", PATH="", GEM_HOME="", VENNET_RBS="")
        self.assertIn("cannot find the rbs gem", result.stderr)

    def test_line_ends_and_a_byte_order_mark_change_nothing(self):
        text = "#: (Integer) -> String\ndef größe(n) = n.to_s\n"
        text += "TEXT = <<~END\n\ta\nEND\nX = [] #: Array[Symbol]\n"
        self.write("a.rb", text)
        self.write("b.rb", "\ufeff" + text.replace("\n", "\r\n"))
        self.assertIn("X: Array[Symbol]", self.infer("a.rb"))
        self.assertEqual(self.infer("b.rb"), self.infer("a.rb"))

    def test_output_does_not_depend_on_threads(self):
        for index in range(20):
            body = f"def go = [C{(index + 1) % 20}.new, :s{index}]"
            self.write(f"f{index}.rb", f"class C{index}\n  {body}\nend\n")
        self.assertEqual(self.infer("-j", "1", "."), self.infer("-j", "4", "."))


if __name__ == "__main__":
    unittest.main()
