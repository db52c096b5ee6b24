"""Elixir and Erlang, beside Dialyzer with its PLT already built."""

import sys
from pathlib import Path

from command import mix_file
from measure import Bench, Tool, output_of

ASK_INSTALLATION = """
IO.puts(:code.lib_dir())
IO.puts(Path.expand("..", :code.lib_dir(:elixir)))
IO.puts("Elixir #{System.version()} on OTP #{System.otp_release()}")
"""
DIALYZER_HAS_WARNINGS = 2


def write_project(folder: Path, modules: int, functions: int) -> Path:
    """A compiled Mix project in which each function calls one of an earlier module."""
    if not folder.exists():
        (folder / "lib").mkdir(parents=True)
        (folder / "mix.exs").write_text(mix_file("sample"))
        for module in range(modules):
            body = "".join(sample_function(module, number) for number in range(functions))
            (folder / f"lib/m{module}.ex").write_text(f"defmodule M{module} do\n{body}end\n")
    output_of("mix", "compile", cwd=folder)
    return folder


def sample_function(module: int, number: int) -> str:
    inner = f"M{(module - 1) // 2}.f{number}(rest, options)" if module else "Enum.fetch(rest, 0)"
    return f"""
  def f{number}([], _options), do: {{:error, :empty}}

  def f{number}([first | rest], options) when is_binary(first) do
    case {inner} do
      {{:ok, count}} -> {{:ok, count + String.length(first) + Keyword.get(options, :k{module}, {number})}}
      other -> other
    end
  end
"""


class Installation:
    def __init__(self, bench: Bench) -> None:
        otp, elixir, self.name = output_of("elixir", "-e", ASK_INSTALLATION).splitlines()
        self.otp = Path(otp)
        self.elixir = Path(elixir)
        self.plt = bench.work / f"{self.name.replace(' ', '-')}.plt"
        self.dialyzer_command: list[str | Path] = [
            "dialyzer",
            "-pa",
            *self.applications("elixir"),
            "-Wno_unknown",
        ]

    def applications(self, *names: str) -> list[Path]:
        return [self.elixir / name / "ebin" for name in names]

    def build_plt(self) -> None:
        if self.plt.exists():
            return
        print("Building Dialyzer's PLT, once; this is not timed and takes minutes.", file=sys.stderr)
        libraries = [
            "erts",
            "kernel",
            "stdlib",
            "crypto",
            *map(str, self.applications("elixir", "logger", "eex")),
        ]
        output_of(*self.dialyzer_command, "--build_plt", "--output_plt", self.plt, "--apps", *libraries)

    def dialyzer(self, *ebins: Path) -> Tool:
        command = [*self.dialyzer_command, "--no_check_plt", "--plt", self.plt, *ebins]
        return Tool("Dialyzer", command, (0, DIALYZER_HAS_WARNINGS))


def run(bench: Bench, ebins: list[Path]) -> None:
    installed = Installation(bench)
    if bench.with_peers:
        installed.build_plt()
    one_module = write_project(bench.work / f"one-module-{installed.plt.stem}", modules=1, functions=3)
    tools = installed.applications("mix", "ex_unit", "iex")
    six = sorted(installed.elixir.glob("*/ebin"))
    erlang = sorted(installed.otp.glob("syntax_tools-*/ebin")) + sorted(
        installed.otp.glob("parsetools-*/ebin")
    )
    everything = six + sorted({beam.parent for beam in installed.otp.glob("*/ebin/*.beam")})

    bench.heading(installed.name)
    one_ebin = one_module / "_build/dev/lib/sample/ebin"
    bench.compare("check a one-module project", bench.ours("check", one_module), installed.dialyzer(one_ebin))
    bench.compare("check mix, ex_unit and iex", bench.ours("check", *tools), installed.dialyzer(*tools))
    bench.compare(
        "check syntax_tools and parsetools", bench.ours("check", *erlang), installed.dialyzer(*erlang)
    )
    if ebins:
        bench.compare("check the named folders", bench.ours("check", *ebins), installed.dialyzer(*ebins))
    for threads in ("1", "2"):
        bench.compare(
            f"check Elixir's six applications, -j {threads}", bench.ours("check", "-j", threads, *six)
        )
    count = sum(1 for ebin in everything for _ in ebin.glob("*.beam"))
    bench.compare(f"check all of Elixir and OTP ({count:,} modules)", bench.ours("check", *everything))
    bench.compare("infer a one-module project", bench.ours("infer", one_module))
    bench.compare("infer mix, ex_unit and iex", bench.ours("infer", *tools))
