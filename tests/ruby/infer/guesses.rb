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
