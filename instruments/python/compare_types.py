"""Compares the classes that observe_types.py recorded with a package's stubs or annotated sources.

A slot is right if its annotation holds every class observed, contradicted if it leaves one out, and
untyped if it is missing or has `Any`, `Incomplete`, `object` or the variable `_T` as a member.
Only outer classes are compared.
"""

import argparse
import ast
import collections
import json
from collections.abc import Iterator
from pathlib import Path

UNTYPED = {"Any", "Incomplete", "Unknown", "object", "_T"}
STREAMS = {"IOBase", "_IOBase", "_TemporaryFileWrapper"}
# The classes that an annotation stands for at run time, where its own name does not say.
HOLDS = {
    "None": {"NoneType"},
    "float": {"float", "int"},
    "complex": {"complex", "float", "int"},
    "LiteralString": {"str"},
    "CodeType": {"code"},
    "FrameType": {"frame"},
    "TracebackType": {"traceback"},
    "ModuleType": {"module"},
    "FunctionType": {"function"},
    "MethodType": {"method"},
    "MappingProxyType": {"mappingproxy"},
    "IO": STREAMS,
    "TextIO": STREAMS,
    "BinaryIO": STREAMS,
    "AbstractSet": {"Set"},
    "AbstractContextManager": {"_GeneratorContextManager"},
    **{name: {name.lower()} for name in ("List", "Dict", "Set", "FrozenSet", "Tuple", "Type")},
}


def members(node: ast.expr) -> Iterator[str]:
    """The names of the outer classes of an annotation."""
    match node:
        case ast.BinOp(left=left, right=right):
            yield from members(left)
            yield from members(right)
        case ast.Constant(value=str(text)):
            yield from members(ast.parse(text, mode="eval").body)
        case ast.Subscript(value=value, slice=inner):
            name = next(members(value))
            arguments = inner.elts if isinstance(inner, ast.Tuple) else [inner]
            if name == "Literal":
                yield from (type(getattr(literal, "value", None)).__name__ for literal in arguments)
            elif name in ("Union", "Optional"):
                yield from (member for argument in arguments for member in members(argument))
                yield from ["None"] * (name == "Optional")
            else:
                yield name
        case _:
            yield ast.unparse(node).rpartition(".")[2]


def annotations(body: list[ast.stmt], prefix: str) -> Iterator[tuple[str, ast.expr]]:
    for node in body:
        if isinstance(node, ast.ClassDef):
            yield from annotations(node.body, f"{prefix}{node.name}.")
        elif isinstance(node, ast.If | ast.Try):
            yield from annotations(node.body + node.orelse, prefix)
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            parameters = node.args.posonlyargs + node.args.args + node.args.kwonlyargs
            slots = [(parameter.arg, parameter.annotation) for parameter in parameters]
            for name, annotation in [*slots, ("return", node.returns)]:
                if annotation is not None:
                    yield f"{prefix}{node.name}:{name}", annotation


def read_package(package: Path) -> dict[str, set[str]]:
    """Overloads, and a property's getter and setter, share their slots."""
    declared: dict[str, set[str]] = collections.defaultdict(set)
    for path in [*package.rglob("*.py"), *package.rglob("*.pyi")]:
        module = path.relative_to(package).with_suffix("").as_posix()
        for slot, annotation in annotations(ast.parse(path.read_bytes()).body, f"{module}:"):
            owner = slot.split(":")[1].split(".")[-2:][0]
            declared[slot].update(owner if name == "Self" else name for name in members(annotation))
    return declared


def left_out(declared: set[str], observed: list[list[str]]) -> list[str]:
    held = declared.union(*(HOLDS.get(name, set()) for name in declared))
    return sorted({names[0] for names in observed if held.isdisjoint(names)})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("observed", type=Path)
    parser.add_argument("package", type=Path)
    parser.add_argument("--verbose", action="store_true", help="list the slots that are not right")
    options = parser.parse_args()
    package = read_package(options.package)
    slots = json.loads(options.observed.read_text(encoding="utf-8"))
    counts = dict.fromkeys(("right", "untyped", "contradicted"), 0)
    for slot, observed in slots.items():
        declared = package[slot]
        missing = left_out(declared, observed)
        verdict = "untyped" if not declared or declared & UNTYPED else "contradicted" if missing else "right"
        counts[verdict] += 1
        if options.verbose and verdict != "right":
            print(f"{verdict} {slot}: {' | '.join(sorted(declared))}; also seen: {', '.join(missing)}")
    shares = (f"{count / max(len(slots), 1):.1%} {verdict}" for verdict, count in counts.items())
    print(f"{len(slots)} slots: {', '.join(shares)}")


if __name__ == "__main__":
    main()
