def either(flag) = flag ? 1 : "a"
def maybe(flag) = flag ? "a" : nil
flag = ARGV.empty?

value = either(flag)
p value #=> Integer | String
p value if value.is_a?(Integer) #=> Integer
p value unless Integer === value #=> String
p value if value.respond_to?(:upcase) #=> String
case value
when String then p value #=> String
else p value #=> Integer
end

text = maybe(flag)
p text&.size #=> Integer?
p text unless text.nil? #=> String
p text if text && text.size > 1 #=> String
p(text || 1) #=> Integer | String
text ||= "b"
p text #=> String

state = flag ? :open : :closed
p state if state != :open #=> :closed

result = flag ? [:ok, 1] : [:error, "why"]
case result
in [:ok, number] then p number #=> Integer
in [:error, reason] then p reason #=> String
end

tag, payload = result
case result[0]
when :ok then p result[1] #=> Integer
end

case { name: "a", size: either(flag) }
in { name:, size: Integer => size } then p [name, size] #=> [String, Integer]
in { size: } then size
end

Point = Struct.new(:x, :y)
case Point.new(1, 2.5)
in Point[x, y] then p [x, y] #=> [Integer, Float]
end

class Frame
  attr_reader :outer

  def initialize(outer) = @outer = outer

  def depth
    return 0 unless @outer

    p @outer #=> Frame
    1
  end
end

frame = Frame.new(Frame.new(nil))
frame = frame.outer while frame.outer
p frame #=> Frame

late = nil
[1].each { |n| late = n }
p late #=> Integer?
