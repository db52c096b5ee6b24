import math
import os
from dataclasses import dataclass


def area(width, height, *, unit="m"):
    return f"{width * height} {unit}"


class Plain:
    def method(self, value):
        return value


@dataclass
class Point:
    x: int
    y: int = 0


def too_few():
    area(1)  # error[bad-call]: area needs an argument for `height`


def too_many():
    area(1, 2, 3)  # error[bad-call]: area cannot take 3 positional arguments


def unknown_keyword():
    area(1, 2, units="cm")  # error[bad-call]: has no parameter `units`


def repeated_keyword():
    area(1, 2, width=3)  # error[bad-call]: is given `width` twice


def methods_and_constructors():
    Plain(1)  # error[bad-call]: Plain cannot take 1 positional argument
    Plain().method()  # error[bad-call]: Plain.method needs an argument for `value`
    Point()  # error[bad-call]: Point needs an argument for `x`
    Point("1")  # error[bad-argument]: Point cannot take str as `x`


def not_callable():
    limit = 3
    limit()  # error[bad-call]: int is not callable


def library():
    math.sqrt("4")  # error[bad-argument]: sqrt cannot take str
    len(1)  # error[bad-argument]: len cannot take int
    ", ".join([1, 2])  # error[bad-argument]: str.join cannot take list[int]
    os.path.join("a", 1)  # error[bad-argument]: join cannot take int


def unset_variable():
    return int(os.environ.get("PORT"))  # warning[unhandled-value]: int can be given None
