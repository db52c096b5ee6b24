"""Nothing calls these, so their parameters are known only from how they are used."""

import logging
import math


class Invoice:
    def __init__(self):
        self.lines_due = [1.5]


class Printer:
    def print_one(self, kind):
        return getattr(self, f"print_{kind}")(Invoice())

    def print_summary(self, document):
        return len(document.lines_due)

    def __getattr__(self, name):
        return name


class OnlyErrors(logging.Filter):
    def filter(self, record):
        return record.levelno >= logging.ERROR


def total(invoice):
    return sum(invoice.lines_due)


def slug(title):
    return title.strip().lower()


def rows(count):
    return [math.sqrt(row) for row in range(count)]


def indent(width=4):
    return width if isinstance(width, str) else " " * width


def unchanged(value):
    return value


def save(stream):
    return stream.write("unsure")
