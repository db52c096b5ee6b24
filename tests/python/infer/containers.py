import collections
import heapq


def index(words):
    places = {}
    for number, word in enumerate(words):
        places.setdefault(word, []).append(number)
    return places


def grouped(words):
    groups = collections.defaultdict(list)
    for word in words:
        groups[len(word)].append(word)
    return groups


def counted(words):
    return collections.Counter(words).most_common(3)


def fill(target):
    target.add(1.5)


def filled_elsewhere():
    found = set()
    fill(found)
    return found


def smallest(words):
    heap = []
    for word in words:
        heapq.heappush(heap, (len(word), word))
    return heapq.heappop(heap)


def comprehensions(words):
    return {word: [ord(letter) for letter in word] for word in words if word}


def by_length(words):
    return sorted(map(str.upper, words), key=lambda word: len(word))


def record():
    person = {"name": "Ada", "age": 36}
    return person["age"]


def rest(words):
    first, *others = words
    return others


def queue():
    waiting = collections.deque()
    waiting.append(b"job")
    return waiting.popleft()


def zipped(words):
    return dict(zip(words, range(10)))


def total(words):
    return sum(len(word) for word in words)


def joined():
    path = ()
    for step in "ab":
        path += (step,)
    return path


def empty():
    return []


WORDS = input().split()
for use in (index, grouped, counted, smallest, comprehensions, by_length, rest, zipped, total):
    use(WORDS)
