import asyncio
import contextlib


def squares(limit):
    for number in range(limit):
        yield number * number


def chained():
    yield from squares(3)
    return "done"


async def fetch(url):
    await asyncio.sleep(1)
    return url.encode()


async def ticks():
    yield 1.5


async def main():
    pages = await asyncio.gather(fetch("a"), fetch("b"))
    return pages[0], [tick async for tick in ticks()]


@contextlib.contextmanager
def opened(path):
    with open(path, "rb") as file:
        yield file


class Timer:
    def __enter__(self):
        return 0.5

    def __exit__(self, kind, error, traceback):
        return False


def read(path):
    with opened(path) as file, Timer() as start:
        return file.read(), start


def parse(text):
    try:
        return int(text)
    except ValueError as error:
        return error


def reassigned():
    value = "1"
    value = int(value)
    return value


def size(value):
    if value is None:
        return None
    if isinstance(value, str):
        return value.split()
    return value + 1


def or_default(name):
    return name or "nobody"


def matched(command):
    match command:
        case ["go", direction]:
            return direction
        case {"speed": speed}:
            return speed
        case int(steps) if steps > 0:
            return [steps]
    raise ValueError(command)


read("a")
parse("1")
size(None), size("a"), size(1)
or_default(None), or_default("a")
matched("go north".split()), matched({"speed": 1.5}), matched(1)
result = asyncio.run(main())
