from typing import Literal, Optional, Protocol


class Closer(Protocol):
    def close(self) -> None: ...


class Door:
    def close(self) -> None:
        pass


def shut(thing: Closer, how: Literal["softly", "hard"] = "softly") -> None:
    thing.close()


def name_of(number: int) -> str:
    if number > 9:
        return number  # error[bad-return]: name_of returns int
    return "small"


def initial(name: Optional[str]) -> str:
    return name[0]  # warning[unhandled-value]: this can be None, which is not subscriptable


def scale(factor: float) -> float:
    return factor * 2


def uses():
    shut(Door())
    shut(1)  # error[bad-argument]: takes Closer
    shut(Door(), "loudly")  # error[bad-argument]: as `how`
    scale(2)
    size: int = "big"  # error[bad-argument]: size is given str
    return size
