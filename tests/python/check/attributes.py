import json
import os.path
import re
from os import getcwdd  # error[undefined-function]: did you mean `getcwd


class Account:
    def __init__(self, owner):
        self.owner = owner
        self.balance = 0

    def deposit(self, amount):
        self.balance += amount

    def summary(self):
        return self.ownr  # error[undefined-function]: did you mean `owner`?


def misspelt_method():
    Account("Ada").depost(1)  # error[undefined-function]: Account has no attribute `depost`


def of_library_class():
    return "a,b".split(",").upper()  # error[undefined-function]: list[str] has no attribute `upper`


def of_module():
    return json.load_string("1")  # error[undefined-function]: module json has no attribute `load_string`


def shout(text):
    return text.upper()  # error[undefined-function]: int has no attribute `upper`


def callers():
    shout("a")
    shout(len(os.path.sep))


def in_a_branch(value):
    if isinstance(value, str):
        return value.uper()  # error[undefined-function]: did you mean `upper`?
    return value


in_a_branch("a"), in_a_branch(1)


def find(names, wanted):
    for name in names:
        if name == wanted:
            return name


def may_find_nothing():
    return find(["a"], "b").title()  # warning[unhandled-value]: this can be None


def may_not_match(text):
    return re.match("a", text).group(0)  # warning[unhandled-value]: has no attribute `group`


def sorted_in_place():
    names = ["b", "a"].sort()
    return names.pop()  # error[undefined-function]: None has no attribute `pop`


def parse(text):
    return int(text) if text.isdigit() else text


def either_class():
    value = parse(input())
    return value.strip()  # warning[unhandled-value]: this can be int
