"""Runs a module, as `python -m` does, and records the classes that a package's functions take and return.

example: observe_types.py src/click observed.json pytest tests
"""

import argparse
import collections.abc
import dis
import inspect
import json
import runpy
import sys
import threading
import types
from pathlib import Path

RESUMABLE = inspect.CO_GENERATOR | inspect.CO_ASYNC_GENERATOR | inspect.CO_COROUTINE
RETURNS = {code for name, code in dis.opmap.items() if name in ("RETURN_VALUE", "RETURN_CONST")}
ABSTRACT_CLASSES = [getattr(collections.abc, name) for name in set(collections.abc.__all__) - {"ByteString"}]


def names_of(observed: type) -> list[str]:
    """The names of all the classes that hold an instance of `observed`, its own first."""
    abstract = [base for base in ABSTRACT_CLASSES if issubclass(observed, base)]
    return [base.__name__ for base in [*observed.__mro__, *abstract]]


class Observer:
    def __init__(self, package: Path) -> None:
        self.package = package
        self.functions: dict[tuple[str, types.CodeType], str | None] = {}
        self.slots: dict[str, set[type]] = collections.defaultdict(set)

    def name_function(self, code: types.CodeType) -> str | None:
        """Names the functions that a stub of the package would list."""
        path = Path(code.co_filename).resolve()
        is_function = code.co_flags & inspect.CO_OPTIMIZED and "<" not in code.co_qualname
        if not is_function or not path.is_relative_to(self.package) or not path.is_file():
            return None
        return f"{path.relative_to(self.package).with_suffix('').as_posix()}:{code.co_qualname}"

    def __call__(self, frame: types.FrameType, event: str, result: object) -> None:
        if event not in ("call", "return"):
            return
        code = frame.f_code
        key = (code.co_filename, code)
        if key not in self.functions:
            self.functions[key] = self.name_function(code)
        if function := self.functions[key]:
            if event == "call":
                self.record_call(function, frame)
            elif not code.co_flags & RESUMABLE and code.co_code[frame.f_lasti] in RETURNS:
                self.record(f"{function}:return", result)

    def record_call(self, function: str, frame: types.FrameType) -> None:
        code = frame.f_code
        if code.co_flags & RESUMABLE and frame.f_lineno > code.co_firstlineno:
            return  # It is being resumed, and may have reassigned its parameters.
        if code.co_flags & inspect.CO_GENERATOR:
            self.slots[f"{function}:return"].add(types.GeneratorType)
        values = frame.f_locals
        for name in code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]:
            if name not in ("self", "cls") and name in values:
                self.record(f"{function}:{name}", values[name])

    def record(self, slot: str, value: object) -> None:
        if value is not NotImplemented:  # By convention, annotations leave it out.
            self.slots[slot].add(type(value))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("package", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("command", nargs=argparse.REMAINDER, help="the module and its arguments")
    options = parser.parse_args()
    observer = Observer(options.package.resolve())
    output = options.output.resolve()
    sys.argv = options.command
    threading.setprofile(observer)
    sys.setprofile(observer)
    try:
        runpy.run_module(options.command[0], run_name="__main__", alter_sys=True)
    finally:
        sys.setprofile(None)
        slots = {slot: sorted(map(names_of, classes)) for slot, classes in observer.slots.items()}
        output.write_text(json.dumps(slots, sort_keys=True), encoding="utf-8")


if __name__ == "__main__":
    main()
