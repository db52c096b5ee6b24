import functools


def counter():
    count = 0

    def step(by):
        nonlocal count
        count += by
        return count

    return step


def logged(function):
    @functools.wraps(function)
    def wrapper(*args, **kwargs):
        return function(*args, **kwargs)

    return wrapper


@logged
def shout(text):
    return text.upper()


@logged
def double(number):
    return number * 2


@functools.lru_cache(maxsize=None)
def fibonacci(n):
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


def identity(value):
    return value


def apply(function, value):
    return function(value)


def uses():
    return shout("a"), double(1), identity(1), identity("a"), apply(lambda x: [x], 1.5)


def halves():
    return functools.partial(divmod, 7)(2)


def fail(message):
    raise ValueError(message)


counter()(1)
fibonacci(10)
fail("no")
