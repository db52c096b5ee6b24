require "json"

def same(value) = value #=> def same: [T] (T value) -> T
def timed = yield #=> def timed: [T] () { () -> T } -> T
def factorial(n) = n < 2 ? 1 : n * factorial(n - 1) #=> def factorial: (Integer n) -> Integer
def refuse = raise("no") #=> def refuse: () -> bot
def adder(n) = ->(m) { n + m } #=> def adder: (Integer n) -> (^(Integer) -> Integer)
factorial(3)
adder(1).call(2)

def count(limit, step = 1, from: 0) #=> def count: (Integer limit, ?Integer step, ?from: Integer) { (Integer) -> void } -> nil
  yield from + step
  nil
end
count(3) { |n| n }

def keep(value) = @kept = value #=> @kept: Integer | untyped
keep(1)
keep(JSON.parse("1"))

def nest(depth) = depth.zero? ? 1 : [nest(depth - 1)].map(&:itself) #=> type nest_type = Array[Integer | nest_type] | Integer
nest(3)

class Words
  include Enumerable #=> include Enumerable[String]

  def each #=> def each: () -> Enumerator[String, untyped] #=> | () { (String) -> void } -> Words
    return enum_for(:each) unless block_given?

    yield "a"
    self
  end

  def longest = max_by(&:size) #=> def longest: () -> String?
end

class Shape; end
class Circle < Shape; end
class Square < Shape; end
class Line < Shape; end
class Dot < Shape; end
class Ring < Shape; end

def any_shape = [Circle, Square, Line, Dot, Ring].map(&:new) #=> def any_shape: () -> Array[Shape]
def anything = [1, 1.5, "a", :b, /c/, 1..2, Dot.new, Time.now].fetch(rand(8)) #=> def anything: () -> anything_type

def outcome(ok) = ok ? [:ok, 1] : [:error, "no"] #=> def outcome: (bool ok) -> ([:error, String] | [:ok, Integer])
outcome(true)

def all(*items) = items #=> def all: (*Integer items) -> Array[Integer]
all(1, 2)

def sizes #=> def sizes: () -> Hash[Symbol, Integer]
  table = {}
  table[:small] = 1
  table
end

def item(list) #=> def item: (Array[Integer] | String list) -> (Integer | String | nil)
  is_text = list.is_a?(String)
  is_text ? list[0, 1] : list[0]
end
item(ARGV.empty? ? "a" : ARGV.map(&:size))

def options(**given) = given #=> def options: (**String given) -> Hash[Symbol, String]
options(name: "a")
