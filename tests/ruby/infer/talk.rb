# The examples of Yusuke Endoh's talk on Ruby's type profiler.

def stringify(n) = n.to_s #=> def stringify: (Integer n) -> String
stringify(42)

def branch #=> def branch: () -> (Integer | String)
  x = nil
  if rand < 0.5
    x = 42
  else
    x = "str"
  end
  x
end

def middle(a, *r, z) = r #=> def middle: (Integer a, *Integer | String r, Integer z) -> Array[Integer | String]
middle(1, 2, 3)
middle(1, 2, "S", 3)

def keywords(n:, s:) = { N: n, S: s } #=> def keywords: (n: Integer, s: String) -> { N: Integer, S: String }
keywords(n: 42, s: "str")

def callee(n) = n #=> def callee: (Integer n) -> Integer
def uncalled(a, b, c) = callee(42) #=> def uncalled: (untyped a, untyped b, untyped c) -> Integer

class A
  def foo = 42
end

class B
  def foo = "str"
end

def duck(n) = n.foo #=> def duck: (A n) -> Integer #=> | (B n) -> String
duck(A.new)
duck(B.new)

class Vec
  attr_accessor :x #=> @x: Float #=> attr_accessor x: Float

  def initialize(x) = @x = x #=> def initialize: (Float x) -> void
  def vadd(b) = Vec.new(@x + b.x) #=> def vadd: (Vec b) -> Vec
end
Vec.new(0.0)

class Scene
  def initialize = @points = [Vec.new(1.0), Vec.new(2.0)] #=> @points: [Vec, Vec]
end
