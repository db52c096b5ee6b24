def every_kind(first, /, second, *rest, flag=False, **options):
    return first


def with_default(count=0, label=None):
    return label


def never_called(value, limit=10):
    return [value] * limit


def keyword_only(*, size):
    return size / 2


def forward(*args, **kwargs):
    return keyword_only(*args, **kwargs)


def pair(left, right):
    return right, left


every_kind(1, "a", 2.5, 3.5, flag=True, mode=b"x")
with_default(1, "name")
forward(size=3)
pair(*(1, "a"))
