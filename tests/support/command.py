"""What the tests of the built command share."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

VENNET = os.environ.get("VENNET", "vennet")
REPOSITORY = Path(__file__).resolve().parents[2]
# Only a hang takes this long, even under a sanitizer on a busy machine.
TIMEOUT_SECONDS = 300


def run(*command: str | Path, cwd: Path, **environment: str) -> "subprocess.CompletedProcess[str]":
    return subprocess.run(
        command,
        cwd=cwd,
        env={**os.environ, **environment},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=TIMEOUT_SECONDS,
    )


def mix_file(name: str, settings: str = "") -> str:
    return f"""defmodule {name.title()}.MixProject do
  use Mix.Project
  def project, do: [app: :{name}, version: "0.1.0"{settings}]
end
"""


class CommandTest(unittest.TestCase):
    """Gives each test an empty folder, whose name has a space and is not ASCII."""

    maxDiff = None

    def setUp(self) -> None:
        self.top = Path(tempfile.mkdtemp()).resolve()
        self.addCleanup(shutil.rmtree, self.top)
        self.folder = self.top / "my wörk"
        self.folder.mkdir()

    def write(self, name: str, text: str) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
        return path

    def expect(
        self, status: int, *command: str | Path, **environment: str
    ) -> "subprocess.CompletedProcess[str]":
        result = run(*command, cwd=self.folder, **environment)
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        return result

    def vennet(self, status: int, *arguments: str | Path) -> "subprocess.CompletedProcess[str]":
        return self.expect(status, VENNET, *arguments)

    def reports(self, *arguments: str | Path) -> list[dict[str, Any]]:
        result = run(VENNET, "check", "--format", "json", *arguments, cwd=self.folder)
        reports = [json.loads(line) for line in result.stdout.splitlines()]
        self.assertEqual(result.returncode, 1 if reports else 0, result.stderr)
        return reports

    def places(self, *arguments: str | Path) -> list[str]:
        return [f"{report['file']}:{report['line']}:{report['code']}" for report in self.reports(*arguments)]
