"""Four times a shape that blows other checkers up takes about four times the steps, and stays in budget."""

import re
import sys
import unittest
from pathlib import Path

from command import VENNET, CommandTest, run

sys.path.append(str(Path(__file__).parents[2] / "bench"))
from growth import SHAPES  # noqa: E402

SMALL, LARGE = 40, 160
ALLOWED_FACTOR = 6
# Below this many steps, limits that only the larger size reaches hide the trend.
NEGLIGIBLE_STEPS = 5000


class Growth(CommandTest):
    def steps(self, name):
        beams = self.folder.glob(f"ebin/Elixir.{name}.*beam")
        stats = run(VENNET, "check", "--stats", *beams, cwd=self.folder)
        self.assertLess(stats.returncode, 2, stats.stderr)
        self.assertNotIn("out of budget", stats.stderr)
        return int(re.search(r"^steps +(\d+)", stats.stderr, re.MULTILINE)[1])

    def test_steps_grow_with_the_size(self):
        sources = [
            self.write(f"s{index}_{size}.ex", f"defmodule S{index}x{size} do\n{shape(size)}\nend\n")
            for index, shape in enumerate(SHAPES)
            for size in (SMALL, LARGE)
        ]
        self.expect(0, "elixirc", "-o", "ebin", *sources)
        for index, shape in enumerate(SHAPES):
            with self.subTest(shape.__name__):
                small, large = (self.steps(f"S{index}x{size}") for size in (SMALL, LARGE))
                print(f"{shape.__name__}: {small} and {large} steps")
                self.assertLess(large, ALLOWED_FACTOR * max(small, NEGLIGIBLE_STEPS))


if __name__ == "__main__":
    unittest.main()
