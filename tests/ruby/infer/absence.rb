# Where nil shows in a signature, and where it does not.

class Tree
  attr_accessor :left #=> attr_accessor left: Tree? #=> @left: Tree?

  def initialize = reset
  def reset = @label = "a" #=> @label: String
  def grow = @left = Tree.new
  def depth = left ? left.depth + 1 : 0
  def label = @label || "b"
  def title = @title ||= "a" #=> @title: String? #=> def title: () -> String
end

def top(stack) = stack.last #=> def top: (Array[String] stack) -> String?
def least(words) = words.min #=> def least: (Array[String] words) -> String?
def count_of(counts, word) = counts[word] #=> def count_of: (Hash[String, Integer] counts, String word) -> Integer?
def nth(words, index) = words[index] #=> def nth: (Array[String] words, Integer index) -> String
top(ARGV)
least(ARGV)
count_of(ARGV.tally, "a")
nth(ARGV, 1)

def take(queue) = queue.shift #=> def take: (Array[String] queue) -> String?
take(ARGV)
