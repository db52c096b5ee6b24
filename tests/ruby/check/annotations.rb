class Label
  attr_reader :text #: String

  #: (String) -> void
  def initialize(text) = @text = text

  def clear = @text = 0 # error[bad-argument]: is declared as String

  #: (Integer) -> String
  def pad(width) = width # error[bad-return]: Label#pad returns Integer

  #: (bool) -> String
  def maybe(flag) = flag ? text : nil # warning[bad-return]: can return nil

  #: (String?) -> Integer
  def measure(other) = other.size # warning[unhandled-value]: nil

  #: (Integer) -> Integer
  #: (String) -> String
  def double(value) = value * 2

  #: [T] (Array[T]) { (T) -> void } -> T
  def visit(items) = items.each { |item| yield item }.fetch(0)
end

label = Label.new(1) # error[bad-argument]: takes String
label.double("a").upcase
label.double(1).upcase # error[undefined-function]: Integer
label.visit([1]) { |n| n.upcase } # error[undefined-function]: Integer
label.visit([1]) # error[bad-call]: needs a block
