def wrap(value) = [value] #=> def wrap: [T] (T value) -> [T]
def swap(left, right) = [right, left] #=> def swap: [T, U] (T left, U right) -> [U, T]
def count(value, times) = [value, times] #=> def count: [T] (T value, Integer times) -> [T, Integer]
def head(list) = list.first #=> def head: [T] (Array[T] list) -> T?
def front(list) = list.take(2) #=> def front: [T] (Array[T] list) -> Array[T]
def double(value) = value * 2 #=> def double: (Integer value) -> Integer #=> | (String value) -> String

wrap(1)
wrap("a")
count(1, 2)
count("a", 2)
head(ARGV)
head(ARGV.map(&:size))
front(ARGV)
front(ARGV.map(&:size))
double(1)
double("a")
