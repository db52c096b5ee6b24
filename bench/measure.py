"""Runs commands and tabulates what they cost."""

import os
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]

# A command is repeated until it has taken this long in all, so quick ones get a steady median.
SECONDS_PER_COMMAND = 2.0
MAX_RUNS = 21

# A child inherits its parent's peak memory, so a small program must stand between Python and the command.
TIME = ["/usr/bin/time", "--quiet", "--format", "%M", "--output"]


@dataclass(frozen=True)
class Cost:
    cpu: float
    wall: float
    megabytes: float


@dataclass(frozen=True)
class Tool:
    name: str
    command: Command
    good_statuses: tuple[int, ...] = (0, 1)
    stdin: Path = Path("/dev/null")


def output_of(*command: str | Path, cwd: Path | None = None) -> str:
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()


def run_once(tool: Tool, cwd: Path, limit: float) -> Cost | str:
    """The cost, or why there is none."""
    with tempfile.NamedTemporaryFile("r") as peak, tempfile.TemporaryFile(
        "w+"
    ) as log, tool.stdin.open() as stdin:
        start = time.perf_counter()
        process = subprocess.Popen(
            [*TIME, peak.name, *tool.command],
            cwd=cwd,
            stdin=stdin,
            stdout=subprocess.DEVNULL,
            stderr=log,
            start_new_session=True,
        )
        watchdog = threading.Timer(limit, os.killpg, [process.pid, signal.SIGKILL])
        watchdog.start()
        try:
            _, status, usage = os.wait4(process.pid, 0)
        except KeyboardInterrupt:
            os.killpg(process.pid, signal.SIGKILL)
            raise
        finally:
            watchdog.cancel()
        wall = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if wall >= limit:
            return f"stopped after {limit:.0f} s"
        if process.returncode not in tool.good_statuses:
            log.seek(0)
            print(log.read()[-2000:], file=sys.stderr)
            return f"failed with status {process.returncode}"
        return Cost(usage.ru_utime + usage.ru_stime, wall, int(peak.read()) / 1024)


def measure(tool: Tool, cwd: Path, limit: float) -> Cost | str:
    costs: list[Cost] = []
    while len(costs) < MAX_RUNS and sum(cost.wall for cost in costs) < SECONDS_PER_COMMAND:
        cost = run_once(tool, cwd, limit)
        if isinstance(cost, str):
            return cost
        costs.append(cost)
    return Cost(
        statistics.median(cost.cpu for cost in costs),
        statistics.median(cost.wall for cost in costs),
        max(cost.megabytes for cost in costs),
    )


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.1f} ms" if seconds < 0.1 else f"{seconds:.2f} s"


@dataclass
class Bench:
    """Prints a Markdown table as it goes."""

    vennet: Path
    work: Path
    limit: float
    with_peers: bool
    has_failed: bool = False

    def heading(self, title: str) -> None:
        print(f"\n## {title}\n")
        self.row("Job", "Tool", "CPU", "Wall", "Peak memory", "CPU ÷ vennet's")
        print("|---|---|--:|--:|--:|--:|")

    def row(self, *cells: str) -> None:
        print("|", " | ".join([*cells, *[""] * (6 - len(cells))]), "|", flush=True)

    def ours(self, *arguments: str | Path) -> Tool:
        return Tool("vennet", [self.vennet, *arguments])

    def compare(self, job: str, ours: Tool, *peers: Tool) -> None:
        our_cpu = 0.0
        for tool in (ours, *peers) if self.with_peers else (ours,):
            cost = measure(tool, self.work, self.limit) if shutil.which(tool.command[0]) else "not installed"
            label = job if tool is ours else ""
            if isinstance(cost, str):
                self.has_failed |= tool is ours
                self.row(label, tool.name, cost)
                continue
            ratio = f"{cost.cpu / our_cpu:.0f}" if our_cpu else ""
            self.row(
                label, tool.name, duration(cost.cpu), duration(cost.wall), f"{cost.megabytes:.0f} MB", ratio
            )
            if tool is ours:
                our_cpu = cost.cpu
