require "forwardable"
require "singleton"

module Greeting #=> module Greeting
  LIMIT = 3 #=> LIMIT: Integer

  def greet = "Hello, " + name #=> def greet: () -> String
  def self.included(base) = base.extend(Defaults)

  module Defaults
    def default = new("nobody") #=> def default: () -> Person
  end
end

class Person
  include Greeting #=> include Greeting
  attr_reader :name #=> attr_reader name: String

  @@count = 0 #=> @@count: Integer

  def initialize(name) = @name = name
  def age(years) = years * 1.5 #=> def age: (Integer years) -> Float
  alias older age #=> alias older age
  define_method(:initial) { name.size } #=> def initial: () -> Integer
  %i[first last].each { |part| define_method(:"#{part}_name") { name } } #=> def last_name: () -> String
  def by_name = send(:initial) #=> def by_name: () -> Integer

  class << self
    def registry = @registry ||= [new("a")] #=> def self.registry: () -> [Person]
  end
end
Person.default.greet

class Child < Person #=> class Child < Person
  def age(years) = super.round #=> def age: (Integer years) -> Integer
end
Child.new("b").age(1)

class Team
  extend Forwardable
  include Singleton
  def_delegators :@people, :size #=> def size: () -> Integer
  def_delegator :@leader, :name, :leader_name #=> def leader_name: () -> String

  def initialize
    @leader = Person.new("c")
    @people = [@leader]
  end
end
TEAM = Team.instance #=> TEAM: Team

Pair = Struct.new(:left, :right) do #=> attr_accessor left(): Integer
  def swap = [self[:right], left] #=> def swap: () -> [String, Integer]
end
Pair[1, "a"]

Money = Data.define(:cents) #=> attr_reader cents(): Integer
def price = Money.new(cents: 1).with(cents: 2) #=> def price: () -> Money
def unnamed = Struct.new(:depth).new(1.5).depth #=> def unnamed: () -> Float

module Tools
  module_function

  def halves(n) = n.divmod(2) #=> def self?.halves: (Integer n) -> [Integer, Integer]
end
QUOTIENT, REMAINDER = Tools.halves(3) #=> REMAINDER: Integer

def looped #=> def looped: () -> Array[untyped]
  list = Class.new(Array).new
  list << list
end

class Failure < StandardError; end

def attempt #=> def attempt: () -> (Failure | Integer)
  Integer("1")
rescue Failure => error
  error
end

class String
  def center(width) = width #=> | ...
end

class Version
  include Comparable

  def <=>(other) = 0 #=> def <=>: (Version other) -> Integer

  private #=> private

  def digits = [1] #=> def digits: () -> [Integer]

  public #=> public

  def listen(&listener) = @listeners = [listener] #=> def listen: () { () -> Integer } -> [^() -> Integer]
end
Version.new < Version.new
Version.new.listen { 1 }[0].call
Pair.new(1, "a") #=> def self.new: (?Integer left, ?String right) -> Pair
