"""The full text of each kind of report. Run with UPDATE=1 to accept a change."""

import os
import unittest
from pathlib import Path

from command import CommandTest

FOLDER = Path(__file__).parent / "messages"


class Messages(CommandTest):
    def test_snapshot(self):
        self.write("messages.ex", (FOLDER / "messages.ex").read_text())
        text = "".join(
            f"{found['line']}: {found['severity']}[{found['code']}]: {found['message']}\n\n"
            for found in self.reports("messages.ex")
        )
        snapshot = FOLDER / "messages.txt"
        if "UPDATE" in os.environ:
            snapshot.write_text(text)
        self.maxDiff = None
        self.assertEqual(text, snapshot.read_text())


if __name__ == "__main__":
    unittest.main()
