# Nothing calls these, so only their use tells what they take.

class Account
  def balance = 1.5
end

def shout(text) = text.upcase #=> def shout: (String text) -> String
def rich?(account) = account.balance > 1 #=> def rich?: (Account account) -> bool
def load_file(path) = File.basename(path) #=> def load_file: (String path) -> String
def greet(name) = "Hello, #{name}" #=> def greet: (_ToS name) -> String
def pick(loudly) = loudly ? 1 : 2 #=> def pick: (bool loudly) -> Integer
def limit(given = nil) = given || 10 #=> def limit: (?Integer? given) -> Integer
def verbose?(options) = !options[:quiet] #=> def verbose?: (Hash[Symbol, untyped] options) -> bool
def relay(thing) = thing.whatever #=> def relay: (untyped thing) -> untyped
def salute(name) = greet(name) #=> def salute: (_ToS name) -> String
def names(name) = [name].flatten #=> def names: (untyped name) -> Array[untyped]

class Change
  attr_reader :element #=> attr_reader element: Integer

  def initialize(element) = @element = element
  def self.from(path) = new(path.tap { File.basename(path) })
end
Change.new(1)

class Proxy
  def respond_to_missing?(name, all) = true #=> def respond_to_missing?: (Symbol name, bool all) -> bool
end

class Line < String
  def ljust(width) = width #=> def ljust: (Integer width) -> Integer
end
