"""Counts the facts of TypeEvalPy's micro-benchmark that `vennet infer --format json` gives exactly.

A fact matches if vennet names the same thing at the same line and column, with the same set of outer classes.
That is TypeEvalPy's own rule, except that what stands before a name's last dot is not compared.
BENCHMARK is its folder micro-benchmark/python_features.
"""

import argparse
import ast
import json
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from compare_types import members

Key = tuple[str, int, int, str]


def outer_classes(names: Iterator[str] | list[str]) -> set[str]:
    return {name.rpartition(".")[2].lower().replace("nonetype", "none") for name in names}


def inferred(vennet: Path, case: Path) -> dict[Key, set[str]]:
    command = [str(vennet), "infer", "--format", "json", "."]
    output = subprocess.run(command, cwd=case, capture_output=True, text=True, check=True).stdout
    facts = {}
    for fact in map(json.loads, output.splitlines()):
        name = "" if fact["kind"] == "return" else fact["name"]
        classes = outer_classes(members(ast.parse(fact["type"], mode="eval").body))
        facts[fact["file"], fact["line"], fact["column"], last_part(name)] = classes
    return facts


def last_part(name: str) -> str:
    """The benchmark writes a class's variable as `A.x`, and keys in single quotes."""
    head, bracket, keys = name.replace('"', "'").partition("[")
    return head.rpartition(".")[2] + bracket + keys


def key_of(fact: dict[str, Any]) -> Key:
    name = fact.get("variable") or fact.get("parameter") or ""
    return fact["file"], fact["line_number"], fact["col_offset"], last_part(name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("vennet", type=Path)
    parser.add_argument("benchmark", type=Path)
    parser.add_argument("--verbose", action="store_true", help="list the facts that do not match")
    options = parser.parse_args()
    counts = dict.fromkeys(("match", "differ", "are not given"), 0)
    for truth in sorted(options.benchmark.rglob("*_gt.json")):
        facts = inferred(options.vennet.resolve(), truth.parent)
        for fact in json.loads(truth.read_text(encoding="utf-8")):
            found = facts.get(key_of(fact))
            wanted = outer_classes(fact["type"])
            verdict = "match" if found == wanted else "differ" if found else "are not given"
            counts[verdict] += 1
            if options.verbose and verdict != "match":
                print(truth.parent.relative_to(options.benchmark), *key_of(fact), wanted, found)
    print(f"{sum(counts.values())} facts:", ", ".join(f"{count} {name}" for name, count in counts.items()))


if __name__ == "__main__":
    main()
