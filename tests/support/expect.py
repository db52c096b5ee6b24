"""Checks sources against the expectations written in them.

A line that ends in `# error[code]: text` or `# warning[code]: text` (`%` in Erlang; `: text` is optional;
several may follow each other) must get such a report, with the text in its message. No other report may
appear. The marks are removed before checking, so they may follow a `# $` signature.

A PATH is a source file, a folder of them, or a Markdown page. In a page, each block fenced as elixir, erlang,
ruby or python is a source, unless its fence also says `fragment`. An Elixir block without a top-level
module is wrapped in one.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

MARK = re.compile(r"\s*[#%] (error|warning)\[([a-z-]+)\](?:: )?")
FENCE = re.compile(r"^```(elixir|erlang|ruby|python)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
SUFFIXES = {"elixir": ".ex", "erlang": ".erl", "ruby": ".rb", "python": ".py"}
BEAM_SUFFIXES = {".ex", ".exs", ".erl"}


@dataclass
class Expectation:
    line: int
    severity: str
    code: str
    text: str


@dataclass
class Source:
    """A copy of a source without its marks. Its line 1 is line `shift + 1` of its origin."""

    copy: Path
    origin: Path
    shift: int
    expectations: list[Expectation]


def stage(text: str, copy: Path, origin: Path, shift: int = 0) -> Source:
    lines = []
    expectations = []
    for number, line in enumerate(text.split("\n"), 1):
        code, *marks = MARK.split(line)
        lines.append(code)
        expectations += [Expectation(number, *marks[i : i + 3]) for i in range(0, len(marks), 3)]
    copy.parent.mkdir(parents=True, exist_ok=True)
    copy.write_text("\n".join(lines))
    return Source(copy, origin, shift, expectations)


def stage_page(page: Path, folder: Path) -> Iterator[Source]:
    text = page.read_text()
    for block in FENCE.finditer(text):
        language, code = block.groups()
        shift = text.count("\n", 0, block.start(2))
        name = f"{page.stem.replace('-', '_')}_{shift}"
        if language == "elixir" and not re.search(r"^def(module|protocol|impl) ", code, re.MULTILINE):
            code = f"defmodule {name.title().replace('_', '')} do\n{code}end\n"
            shift -= 1
        if language == "erlang" and (module := re.search(r"^-module\((\w+)\)", code, re.MULTILINE)):
            name = module[1]
        yield stage(code, folder / (name + SUFFIXES[language]), page, shift)


def stage_path(path: Path, folder: Path) -> Iterator[Source]:
    if path.suffix == ".md":
        yield from stage_page(path, folder)
    elif path.is_dir():
        shutil.copytree(path, folder / path.name)
        for file in sorted(path.rglob("*")):
            if file.suffix in {*BEAM_SUFFIXES, *SUFFIXES.values()}:
                yield stage(file.read_text(), folder / path.name / file.relative_to(path), file)
    else:
        yield stage(path.read_text(), folder / path.name, path)


def runs(sources: list[Source], each_alone: bool) -> list[list[Source]]:
    """Ruby and Python examples of a page are whole programs; all else shares one run."""
    alone = [
        source
        for source in sources
        if each_alone or (source.origin.suffix == ".md" and source.copy.suffix not in BEAM_SUFFIXES)
    ]
    together = [source for source in sources if source not in alone]
    return [run for run in [together, *([source] for source in alone)] if run]


def mismatches(sources: list[Source], options: list[str], folder: Path) -> Iterator[str]:
    command = [os.environ.get("VENNET", "vennet"), "check", "--format", "json", *options]
    result = subprocess.run(
        command + [str(source.copy) for source in sources], cwd=folder, capture_output=True, text=True
    )
    if result.returncode not in (0, 1):
        yield f"vennet exited with {result.returncode}:\n{result.stderr}"
    unmet = {source.copy: list(source.expectations) for source in sources}
    by_copy = {source.copy: source for source in sources}
    for report in map(json.loads, result.stdout.splitlines()):
        copy = folder / report["file"]
        for wanted in unmet.get(copy, []):
            same = [wanted.line, wanted.severity, wanted.code] == [
                report[key] for key in ("line", "severity", "code")
            ]
            if same and wanted.text in report["message"]:
                unmet[copy].remove(wanted)
                break
        else:
            source = by_copy.get(copy, Source(copy, copy, 0, []))
            place = f"{source.origin}:{report['line'] + source.shift}"
            yield f"{place}: unexpected {report['severity']}[{report['code']}]: {report['message']}"
    for source in sources:
        for wanted in unmet[source.copy]:
            place = f"{source.origin}:{wanted.line + source.shift}"
            yield f"{place}: missing {wanted.severity}[{wanted.code}]: {wanted.text}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("paths", metavar="PATH", type=Path, nargs="+")
    parser.add_argument("--each", action="store_true", help="check each file in a run of its own")
    arguments, options = parser.parse_known_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name).resolve()
        sources = [source for path in arguments.paths for source in stage_path(path, folder)]
        found = [line for run in runs(sources, arguments.each) for line in mismatches(run, options, folder)]
    count = sum(len(source.expectations) for source in sources)
    print(*found, f"{len(sources)} sources, {count} expectations, {len(found)} mismatches", sep="\n")
    return 1 if found or not sources else 0


if __name__ == "__main__":
    sys.exit(main())
