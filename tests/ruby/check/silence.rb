# Working code, of the kinds on which a checker is apt to raise false alarms.

class Point
  attr_reader :outer, :pc

  def initialize(outer)
    @outer = outer
    @pc = 0
  end
end
point = Point.new(Point.new(nil))
point = point.outer while point.outer
point.pc

class Listener
  def finished(event) = event
end

def finish(callbacks)
  callbacks.finished(1) if callbacks.respond_to?(:finished)
end
finish(nil)
finish(Listener.new)

# A container holds all that was ever put in it, but not at once.
settings = {}
%w[width].each { |key| settings[key] = 1 }
%w[title].each { |key| settings[key] = "a" }
settings["width"].abs

previous = nil
[1, 2].each { |n| previous = n }
previous.abs

class Base
  def run = step
end

class Worker < Base
  def step = 1
end
Base.new.run if ARGV.empty?

class Ghost
  def method_missing(name, *) = name
end
Ghost.new.anything

class Generated
  class_eval "def #{ARGV.join} = 1"
end
Generated.new.made

def instance_of(maker) = (maker.new rescue maker)
instance_of(Listener).finished(1)

"a".no_such_method if "a".respond_to?(:no_such_method)
begin
  1.upcase
rescue NoMethodError
  nil
end

events = [[:open, "a"], [:close, 1]]
events.each do |event|
  case event[0]
  when :open then event[1].upcase
  when :close then event[1].abs
  end
end

module Settings
  def self.setting(name) = (class << self; self; end).attr_accessor(name)
  setting :seed

  def self.update(**changes) = changes
end
Settings.seed = 1
Settings.update(ARGV.join.to_sym => 1)

if ARGV.empty?
  def prompt(text) = text
else
  def prompt = nil
end
prompt("a")

single = Listener.new
class << single
  attr_accessor :events
end
single.events = []

File.open("a", "w", 0o600, encoding: "UTF-8")

class Channels
  def initialize = @values = {}
  def put(key, value) = @values[key] = value
  def show(key) = shout(@values[key])
  def shout(text) = text.upcase
end
channels = Channels.new
channels.put(ARGV[0], 1)
channels.show(ARGV[1])
channels.put(ARGV[1], "a")

def parse(text)
  return nil unless text

  text.to_s
end
def parsed_size(text) = parse(text).size

module Shouting
  refine(String) do
    def shout = upcase
  end
end
using Shouting
"a".shout

Time.at(1, 500)

class Directory
  def self.read = new
end

class Archive < Directory
  def initialize(path) = @path = path
end

def register(block) = block.arity
def route(&block) = register(block)
def routes = route

class Post
  belongs_to :author

  def byline = author.to_s
end

require "delegate"
class Wrapped < SimpleDelegator
  def next_one = self + 1
end

module Searching
  def bound = 0
end
[1].extend(Searching).bound

Span = Data.define(:from, :to) do
  def initialize(from:, to: from) = super
end
Span.new(1)

def update_one(key) = Settings.update(key => 1)
update_one(:seed)

class Lexer
  def self.rule(&action) = @action = action
  rule { self.indent }
end

class Row < Struct
  def label = title
end

class Coin
  def value = 1
  def ==(other) = self.class == other.class && value == other.value
  def eql?(other) = self.class === other && value == other.value
end
Coin.new == "a"
Coin.new.eql?("a")

module Helpers
  def help = 1
end
include Helpers
help

class Element
  def kind = self.class.name
end

class Heading < Element
  def level = 1
end

class Paragraph < Element; end

def convert_heading(node) = node.level

def convert(node)
  case node.kind
  when "Heading" then convert_heading(node)
  end
end
convert(Heading.new)
convert(Paragraph.new)
