# Ruby that the grammar lacks, and text that looks like comments.

class Log
  def say(text) = puts text #=> def say: (String text) -> nil
  def self.build = new 1 #=> def self.build: () -> Log
  def initialize(level) = @level = level #=> @level: Integer
  def refuse = raise ArgumentError, #=> def refuse: () -> bot
                     "no"
end
Log.build.say("a")

def banner(width) = width #=> def banner: (Integer width) -> Integer

def script = "a
  # one
  # two #{banner(1)}" #=> def script: () -> String
