"""Counts the planted faults that vennet, Dialyzer and the compiler each report.

Each FOLDER is the output of plant.exs. A tool finds a fault if it gives a report that it does not give for
the library as it was. vennet checks what Dialyzer did: the changed modules and those that call them.
"""

import argparse
import functools
import json
import os
import subprocess
from collections import Counter
from pathlib import Path
from typing import Any

TOOLS = ("vennet", "dialyzer", "compiler")
Reports = Counter[tuple[str, int, str]]


@functools.cache
def check(vennet: str, library: Path, beams: tuple[Path, ...]) -> Reports:
    """Checks the beams, which stand in for the library's modules of the same names."""
    run = subprocess.run(
        [vennet, "check", "-j1", "--format", "json", *beams],
        env={**os.environ, "ERL_LIBS": str(library.parent.parent)},
        capture_output=True,
        text=True,
    )
    if run.returncode not in (0, 1):
        raise SystemExit(f"vennet could not check {beams[0]}: {run.stderr}")
    reports = map(json.loads, run.stdout.splitlines())
    return Counter((report["file"], report["line"], report["code"]) for report in reports)


def score(vennet: str, folder: Path) -> list[dict[str, Any]]:
    library = Path((folder / "library").read_text())
    faults = []
    for facts in sorted(folder.glob("*/fault.json")):
        fault = json.loads(facts.read_text())
        changed = sorted(facts.parent.glob("*.beam"))
        callers = [library / f"{caller}.beam" for caller in fault["callers"]]
        known = check(vennet, library, (*(library / beam.name for beam in changed), *callers))
        found = check(vennet, library, (*changed, *callers)) - known
        faults.append({**fault, "vennet": list(found), "folder": facts.parent})
    return faults


def print_table(faults: list[dict[str, Any]]) -> None:
    print(f"{'kind':12}{'planted':>10}" + "".join(f"{tool:>10}" for tool in TOOLS))
    for kind in [*sorted({fault["kind"] for fault in faults}), "all"]:
        chosen = [fault for fault in faults if kind in (fault["kind"], "all")]
        counts = (sum(bool(fault[tool]) for fault in chosen) for tool in TOOLS)
        print(f"{kind:12}{len(chosen):10}" + "".join(f"{count:10}" for count in counts))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", metavar="FOLDER", type=Path, nargs="+")
    parser.add_argument("--vennet", default="build/vennet")
    parser.add_argument("--misses", action="store_true", help="list the faults that vennet does not report")
    options = parser.parse_args()
    faults = [fault for folder in options.folders for fault in score(options.vennet, folder.resolve())]
    for fault in faults:
        if options.misses and not fault["vennet"]:
            peers = ",".join(tool for tool in TOOLS if fault[tool]) or "nobody"
            print("{folder} {path}:{line} {change}; {failure}".format_map(fault), f"[{peers}]")
    print_table(faults)


if __name__ == "__main__":
    main()
