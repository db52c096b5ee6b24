class Account
  attr_reader :balance

  def initialize(balance) = @balance = balance
  def deposit(amount, note: "") = @balance += amount
  def close(reason:) = reason
  def report = balanse # error[undefined-function]: did you mean `balance`?
end

account = Account.new(1)
account.withdraw(1) # error[undefined-function]: Account has no method `withdraw`
account.deposit # error[bad-call]: Account#deposit is given 0 arguments
account.deposit(1, memo: "a") # error[bad-call]: has no keyword `memo`
account.close # error[bad-call]: needs the keyword `reason`
account.balance.upcase # error[undefined-function]: Integer
Account.new # error[bad-call]: takes 1
Account.open # error[bad-call]
"a" + 1 # error[bad-argument]: String#+ is given Integer
1 + "a" # error[bad-argument]: String
[1].first(1, 2) # error[bad-call]
[1].each { |n| n.size.chomp } # error[undefined-function]: chomp

def shout(text) = text.upcase # error[undefined-function]: Integer has no method `upcase`
shout("a")
shout(1)

def find(name) = name.empty? ? nil : name
find("a").upcase # warning[unhandled-value]: `upcase` can be called on nil

def width(flag) = flag ? 1 : "auto"
width(ARGV.empty?).abs # warning[unhandled-value]: String

Point = Struct.new(:x)
Point.new(1, 2) # error[bad-call]: Point.new is given 2 arguments

Size = Data.define(:width, :height)
Size.new(width: 1) # error[bad-call]: needs the keyword `height`
Size.new(width: 1, height: 2, depth: 3) # error[bad-call]: has no keyword `depth`
Size.new(1) # error[bad-call]: is given 1 argument

add = ->(left, right) { left + right }
add.call(1) # error[bad-call]: the lambda is given 1 argument

class Safe
  def open = self.combination

  private

  def combination = 1
end
Safe.new.combination # error[undefined-function]: Safe#combination is private
Safe.new.send(:combination)

begin
  Integer("a")
rescue => error
  error.mesage # error[undefined-function]: did you mean `message`?
end

found = find("a")
found.size # warning[unhandled-value]: nil
found.chars

class Evaluated
  class_eval "def made = 1"
end
Evaluated.new.mode # error[undefined-function]: did you mean `made`?

class Typo
  attr_reder :name # error[undefined-function]: did you mean `attr_reader`?

  def twice = nmae + nmae # error[undefined-function]: nmae
end

class Shape; end
class Square < Shape; end

class Circle < Shape
  def radius = 1
end

def diameter(shape) = shape.radius * 2 # error[undefined-function]: Square has no method `radius`
diameter(Circle.new)
diameter(Square.new)
