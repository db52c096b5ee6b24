"""Each `#=> text` in infer/ is a line of the RBS, and in reveal/ what `p` shows on that line."""

import re
import shutil
import unittest
from pathlib import Path

from command import VENNET, CommandTest

HERE = Path(__file__).resolve().parent
# Debian names it after its Ruby.
RBS = shutil.which("rbs") or shutil.which("rbs3.1")


def expectations(source):
    for number, line in enumerate(source.read_text().splitlines(), 1):
        for text in line.split(" #=> ")[1:]:
            yield number, text


class Examples(CommandTest):
    def test_signatures(self):
        for source in sorted(HERE.glob("infer/*.rb")):
            with self.subTest(source.name):
                output = self.vennet(0, "infer", source).stdout
                lines = [line.strip() for line in output.splitlines()]
                self.assertEqual([text for _, text in expectations(source) if text not in lines], [], output)

    def test_revealed_types(self):
        for source in sorted(HERE.glob("reveal/*.rb")):
            with self.subTest(source.name):
                result = self.vennet(0, "check", source)
                shown = re.findall(r":(\d+):\d+: revealed: (.*)", result.stdout + result.stderr)
                self.assertEqual({int(line): text for line, text in shown}, dict(expectations(source)))

    @unittest.skipUnless(RBS, "needs the rbs command")
    def test_rbs_accepts_the_output(self):
        self.expect(0, VENNET, "infer", "-o", "out", HERE / "infer")
        self.expect(0, RBS, "-r", "forwardable", "-r", "singleton", "-I", "out", "validate", "--silent")


if __name__ == "__main__":
    unittest.main()
