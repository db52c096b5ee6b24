import abc
import enum
import functools
from collections import namedtuple
from dataclasses import dataclass, field
from typing import NamedTuple


class Shape(abc.ABC):
    count = 0

    def __init__(self, name):
        self.name = name
        self.parent = None

    @abc.abstractmethod
    def area(self): ...

    def adopt(self, parent):
        self.parent = parent
        return self

    @classmethod
    def unit(cls):
        return cls(1.0)

    @staticmethod
    def half(size):
        return size / 2


class Circle(Shape):
    def __init__(self, radius):
        super().__init__("circle")
        self._radius = radius

    def area(self):
        return 3.14 * self._radius**2

    @property
    def radius(self):
        return self._radius

    @radius.setter
    def radius(self, value):
        self._radius = value

    @functools.cached_property
    def label(self):
        return f"{self.name} {self.radius}"


class Base:
    def describe(self):
        return 0


class Left(Base):
    pass


class Right(Base):
    def describe(self):
        return "right"


class Diamond(Left, Right):
    pass


class Colour(enum.Enum):
    RED = 1
    GREEN = enum.auto()


@dataclass
class Order:
    item: str
    tags: list = field(default_factory=list)
    price: float = 0.0


class Span(NamedTuple):
    start: int
    text: str


class Stack(list):
    def top(self):
        return self[-1]


class Vector:
    def __init__(self, x):
        self.x = x

    def __add__(self, other):
        return Vector(self.x + other.x)

    def __rmul__(self, factor):
        return factor * self.x

    def __eq__(self, other):
        if not isinstance(other, Vector):
            return NotImplemented
        return self.x == other.x

    def __getitem__(self, index):
        return str(index)


class Box:
    def __init__(self, item):
        self.item = item

    def get(self):
        return self.item


Point = namedtuple("Point", "x y")


def boxes():
    return Box(1).get(), Box("a").get()


def by_order_of_resolution():
    return Diamond().describe()


def colours():
    return [(colour, colour.name, colour.value) for colour in Colour]


def price():
    return Order("tea").price


def unpacked():
    start, text = Span(1, "a")
    return text, Point(1, 2.0).y


def stacked():
    stack = Stack()
    stack.append(b"")
    return stack.top()


def operators():
    return Vector(1) + Vector(2), 0.5 * Vector(1), Vector(1)[0], Vector(1) == Vector(2)


Circle.unit().adopt(Circle(2.0)).radius = Shape.half(3)
