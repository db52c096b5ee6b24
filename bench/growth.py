"""Elixir of the shapes that blow up type checkers, at one size and at ten times that size."""

from collections.abc import Callable
from pathlib import Path

from measure import Bench, output_of

SIZES = (30, 300)


def lines(template: str, size: int, separator: str = "\n") -> str:
    """The template once for each number, which replaces `#`; `^` is the next number."""
    return separator.join(template.replace("#", str(n)).replace("^", str(n + 1)) for n in range(size))


def overlapping_clauses(size: int) -> str:
    return (
        lines("def f({:t#, x}, y) when is_integer(x) or is_atom(y), do: {:r#, x, y}", size)
        + "\ndef all(list, y), do: Enum.map(list, &f(&1, y))"
    )


def open_maps(size: int) -> str:
    return lines("def f(%{a#: x, b#: true}), do: x", size) + "\ndef g(map), do: f(map)"


def protocol(size: int) -> str:
    implementation = """defmodule S# do
      defstruct [:f#]
      defimpl P, do: def(show(%{f#: value}), do: value)
    end"""
    structs = lines("%S#{}", size, ", ")
    return f"""defprotocol P, do: def(show(value))
    {lines(implementation, size)}
    def all, do: Enum.map([{structs}], &P.show/1)"""


def tuple_guards(size: int) -> str:
    clause = "def f(t) when elem(t, {}) == :a{} and is_integer(elem(t, {})), do: elem(t, 3)"
    return "\n".join(clause.format(n % 7, n, (n + 1) % 7) for n in range(size))


def piped_helpers(size: int) -> str:
    helpers = lines("defp add#(map, o), do: if(o[:k#], do: Map.put(map, :k#, o[:k#]), else: map)", size)
    return f"def f(o), do: %{{}} {lines('|> add#(o)', size, ' ')}\n{helpers}"


def long_in_list(size: int) -> str:
    return f"def f(x) when x in [{lines(':a#', size * 10, ', ')}], do: x"


def many_clauses(size: int) -> str:
    return lines('def f(#, "s#"), do: {:ok, #}', size * 10) + '\ndef g(n), do: f(n, "s7")'


def with_chain(size: int) -> str:
    steps = lines("defp s#(x), do: if(x > #, do: {:ok, x + 1}, else: {:error, {:e#, x}})", size)
    return f"def f(x0), do: with({lines('{:ok, x^} <- s#(x#)', size, ', ')}, do: x{size})\n{steps}"


def mutual_recursion(size: int) -> str:
    links = lines("def f#([]), do: :e#\ndef f#([x | rest]), do: {x, f^(rest)}", size)
    return f"{links}\ndef f{size}(list), do: f0(list)"


def doubling(size: int) -> str:
    return lines("def f#(x), do: f^({x, x})", size) + f"\ndef f{size}(x), do: x\ndef g, do: f0(1)"


def ors_under_and(size: int) -> str:
    test = "(:erlang.map_get(:a#, m) == 1 or is_atom(:erlang.map_get(:b#, m)))"
    return f"def f(m) when {lines(test, size, ' and ')}, do: m.a0\ndef f(m), do: m"


def wide_struct(size: int) -> str:
    setters = lines("def set#(%__MODULE__{} = s, v) when is_integer(v), do: %{s | f#: v}", size)
    return f"defstruct [{lines(':f#', size, ', ')}]\n{setters}"


def huge_literal(size: int) -> str:
    rows = lines('%{id: #, name: "n#", tags: [:t#, {#, 1.5}]}', size * 10, ", ")
    return f"def rows, do: [{rows}]\ndef names, do: Enum.map(rows(), & &1.name)"


SHAPES: list[Callable[[int], str]] = [
    overlapping_clauses,
    open_maps,
    protocol,
    tuple_guards,
    piped_helpers,
    long_in_list,
    many_clauses,
    with_chain,
    mutual_recursion,
    doubling,
    ors_under_and,
    wide_struct,
    huge_literal,
]


def compile_once(folder: Path, body: str) -> Path:
    source = folder / "shape.ex"
    text = f"defmodule Shape do\n{body}\nend\n"
    if not (source.exists() and source.read_text() == text and (folder / "ebin").exists()):
        folder.mkdir(parents=True, exist_ok=True)
        source.write_text(text)
        output_of("elixirc", "-o", folder / "ebin", source)
    return folder / "ebin"


def run(bench: Bench) -> None:
    bench.heading("Shapes that blow up")
    for shape in SHAPES:
        for size in SIZES:
            ebin = compile_once(bench.work / f"growth/{shape.__name__}-{size}", shape(size))
            bench.compare(f"{shape.__name__.replace('_', ' ')}, size {size}", bench.ours("check", ebin))
