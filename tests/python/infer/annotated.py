from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Generic, Optional, Protocol, TypeVar, overload

T = TypeVar("T")
Names = list[str]


class Readable(Protocol):
    def read(self) -> bytes: ...


class Box(Generic[T]):
    def __init__(self, item: T) -> None:
        self.item = item

    def get(self) -> T:
        return self.item


def first(items: Sequence[T]) -> T:
    return items[0]


def mixed(
    paths: Iterable[
        "Path"  # Quoted.
    ],
    limit=None,
):
    return [path.name for path in paths][:limit]


def maybe(name: Optional[str]):
    return name and name.strip()


def consume(source: Readable):
    return source.read()


@overload
def convert(value: int) -> str: ...
@overload
def convert(value: str) -> int: ...
def convert(value):
    return str(value) if isinstance(value, int) else int(value)


def uses():
    return first([1.5]), convert(1), convert("a"), Box(1).get()


mixed([], 3)
