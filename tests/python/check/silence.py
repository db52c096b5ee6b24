"""Correct code of the kinds that tempt a checker into false reports."""

import contextlib
import functools
import re
import sys
import tarfile
from collections.abc import Mapping

import not_installed

MISSING = object()


class Lazy:
    def __init__(self):
        self.connection = None

    def open(self):
        self.connection = open("log")

    def read(self):
        return self.connection.read()

    def cached(self):
        if self.connection is None:
            self.open()
        return self.connection.name


class Settings:
    def __init__(self, **values):
        for name, value in values.items():
            setattr(self, name, value)


class Proxy:
    def __getattr__(self, name):
        return name


class Widget(not_installed.Base):
    def draw(self):
        return self.canvas.size


class SizedMixin:
    def is_empty(self):
        return self.size == 0


class Form:
    check = staticmethod(lambda value: value > 0)
    rules = [lambda value: value > 0]


@Mapping.register
@functools.total_ordering
class Version:
    def __lt__(self, other):
        return True


class Wrapping:
    def __setitem__(self, key, value):
        self.last = [value]

    def __getitem__(self, key):
        return self.last


def read_back():
    items = Wrapping()
    items["a"] = 1
    return items["a"].pop()


def narrowed(text):
    found = re.match("a", text)
    if not found:
        sys.exit(1)
    if (other := re.match("b", text)) is not None:
        return other.group(0)
    return found.group(0)


def by_class(value):
    if isinstance(value, (list, tuple)):
        return value[0]
    if hasattr(value, "upper"):
        return value.upper()
    return value + 1


def with_sentinel(value=MISSING):
    return 0 if value is MISSING else value + 1


def expected_failure(value):
    with contextlib.suppress(TypeError):
        len(value)
    try:
        return value.upper()
    except AttributeError:
        return value


def exhaustive(kind):
    if kind == "a":
        return "first"
    elif kind == "b":
        return "second"


def pack(value, check=isinstance):
    if check(value, int):
        return value + 1
    return value


def last_word(words):
    word = None
    seen = False
    for word in words:
        seen = True
    if seen:
        return word.upper()


def ignored():
    return len(1)  # type: ignore[arg-type]


def names():
    return tarfile.open("a.tar").getnames()


def on_text(value):
    return value.upper()


def on_number(value):
    return value + 1


def on_list(value):
    return value.pop()


HANDLERS = {"text": on_text, "number": on_number, "list": on_list}


def dispatch(kind, value):
    return HANDLERS[kind.lower()](value)


def without_extra(**options):
    options.pop("extra")
    return on_number(**options)


Lazy().read(), Settings(debug=True).debug, Proxy().anything, Version() >= Version()
by_class([1]), by_class("a"), by_class(1), with_sentinel(), with_sentinel(1), expected_failure(1)
exhaustive("a").upper(), dispatch("text", "a"), dispatch("number", 1), dispatch("list", [1])
without_extra(extra=1, value=2), pack(1), pack("a"), last_word(["a"])
Text = str | bytes | None
