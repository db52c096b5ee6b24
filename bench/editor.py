"""How soon the language server answers."""

import itertools
import re
import shutil
import statistics
import time
from collections.abc import Callable
from pathlib import Path

from beam import write_project
from lsp_client import Client, Message, document
from measure import Bench, duration, output_of

ROUNDS = 21
FAULT = "\n  def planted_fault, do: String.upcase(1)\nend\n"


def median_seconds(action: Callable[[], object]) -> float:
    times = []
    for _ in range(ROUNDS):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def compile_version(project: Path, file: Path, text: str) -> dict[Path, bytes]:
    """The source and the beam of one version of the file's first module."""
    file.write_text(text)
    output_of("mix", "compile", cwd=project)
    module = re.findall(r"^defmodule ([\w.]+)", text, re.MULTILINE)[0]
    (beam,) = project.glob(f"_build/*/lib/*/ebin/Elixir.{module}.beam")
    return {file: text.encode(), beam: beam.read_bytes()}


def time_session(bench: Bench, label: str, project: Path, file: Path) -> None:
    original = file.read_text()
    faulty = compile_version(project, file, original.replace("\nend\n", FAULT, 1))
    versions = itertools.cycle([faulty, compile_version(project, file, original)])
    client = Client([str(bench.vennet), "lsp", "--no-compile"], project)
    client.open(file)

    def is_news(message: Message) -> bool:
        return bool(message.get("params", {}).get("uri") == file.as_uri())

    def change() -> None:
        for path, content in next(versions).items():
            path.write_bytes(content)
        client.notify(
            "textDocument/didChange", {**document(file), "contentChanges": [{"text": file.read_text()}]}
        )
        client.wait_for(is_news)

    lines = original.splitlines()
    line = next(number for number, text in enumerate(lines) if text.startswith("  def "))
    actions: dict[str, Callable[[], object]] = {
        "from new beams to diagnostics": change,
        "hover": lambda: client.hover(file, line, len("  def ")),
        "code lenses": lambda: client.request("textDocument/codeLens", document(file)),
    }
    for name, action in actions.items():
        cpu_before = client.cpu_seconds()
        wall = median_seconds(action)
        cpu = (client.cpu_seconds() - cpu_before) / ROUNDS
        memory = f"{client.resident_megabytes():.0f} MB"
        bench.row(f"{label}: {name}", "vennet", duration(cpu), duration(wall), memory)
    client.stop()
    file.write_text(original)


def run(bench: Bench, edited_file: Path | None) -> None:
    bench.heading("Language server")
    generated = write_project(bench.work / "editor", modules=120, functions=20)
    time_session(
        bench, "120 modules, 21,000 lines, all calling the edited one", generated, generated / "lib/m0.ex"
    )
    if edited_file:
        project = next(folder for folder in edited_file.parents if (folder / "mix.exs").exists())
        copy = bench.work / "edited"
        shutil.rmtree(copy, ignore_errors=True)
        shutil.copytree(project, copy)
        time_session(
            bench, f"{project.name}, {edited_file.name}", copy, copy / edited_file.relative_to(project)
        )
