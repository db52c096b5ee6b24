"""The commands that have no peer: the repl's three languages, and the helpers."""

import dataclasses

from measure import Bench

QUERIES = 10_000
NODES = 10_000


def balanced(leaf: str, pair: str, leaves: int) -> str:
    if leaves == 1:
        return leaf
    return pair.format(balanced(leaf, pair, leaves // 2), balanced(leaf, pair, leaves - leaves // 2))


def repl_jobs() -> list[tuple[str, str, str]]:
    """The language, the label and the input of each."""
    query = "{{:a{0} or integer(), [%{{k: :b{0}}}]}} <: {{atom(), list()}} or {{number(), [map()]}}\n"
    fields = ", ".join(f"f{number} = 1" for number in range(NODES))
    # A leaf and its share of the sums are six nodes in FunSub, and five in Python.
    funsub = balanced("(fn r :: ({ a: Int } -> Int) => 1) { a = 1 }", "({} + {})", NODES // 6)
    python = balanced("(lambda x: x)(1)", "({} + {})", NODES // 5)
    return [
        ("types", f"{QUERIES:,} subtyping queries", "".join(map(query.format, range(QUERIES)))),
        ("funsub", f"a term of {NODES:,} nodes", funsub),
        ("funsub", f"a record of {NODES:,} fields", f"{{ {fields} }} :: {{ f7: Int }}"),
        ("python", f"a term of {NODES:,} nodes", python),
        ("python", f"a sum of {NODES:,} nodes", " + ".join(["1"] * (NODES // 2))),
    ]


def run(bench: Bench) -> None:
    bench.heading("Other commands")
    entries = bench.work / "entries.txt"
    for language, label, text in repl_jobs():
        entries.write_text(text)
        tool = dataclasses.replace(bench.ours("repl", "--lang", language), stdin=entries)
        bench.compare(f"repl --lang {language}, {label}", tool)
    bench.compare("explain", bench.ours("explain", "bad-argument"))
    bench.compare("generate man", bench.ours("generate", "man"))

    ignores = bench.work / "ignores.exs"
    ignores.write_text("[" + "".join(f'{{"lib/m{n}.ex", :call, {n + 1}}},\n' for n in range(1000)) + "]")
    bench.compare("import-dialyxir, 1,000 entries", bench.ours("import-dialyxir", ignores))
    (bench.work / "vennet.toml").unlink()
