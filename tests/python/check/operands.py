class Money:
    def __add__(self, other):
        return self if isinstance(other, Money) else NotImplemented


def concatenated(count):
    return "items: " + count  # error[bad-argument]: `+` cannot take str and int


def declined():
    return Money() + Money() + 1  # error[bad-argument]: `+` cannot take Money and int


def ordered():
    return input() < 3  # error[bad-argument]: `<` cannot take str and int


def negated():
    return -"a"  # error[bad-argument]: str does not support this operator


def iterated():
    for _ in len("a"):  # error[bad-argument]: int is not iterable
        pass


def indexed():
    return [1, 2]["a"]  # error[bad-argument]: cannot take str


def frozen():
    (1, 2)[0] = 3  # error[bad-argument]: does not support item assignment


def entered():
    with "file.txt":  # error[bad-argument]: str is not a context manager
        pass


async def awaited():
    await len("a")  # error[bad-argument]: int cannot be awaited


def unpacked():
    first, second = 1, 2, 3  # error[bad-argument]: cannot be unpacked into 2 targets


def best(scores):
    top = None
    for score in scores:
        top = score
    return top + 1  # warning[unhandled-value]: `+` can be given None and int


concatenated(3)
best([len(input())] * 2)
