text = ARGV.join

p text.scan(/\w+/) #=> Array[String]
p text.scan(/(\w)=(\w)/) #=> Array[Array[String]]
p text.gsub(/a/) { |match| match.upcase } #=> String
p text[0, 2] #=> String?
p text.match(/a/) #=> MatchData?
p text.lines.map(&:chomp) #=> Array[String]
p text.each_char.map(&:ord) #=> Array[Integer]
p format("%d", 1) #=> String
p Integer(text) #=> Integer
p Float(text) #=> Float
p 1 + 2.0 #=> Float
p 7.divmod(2) #=> [Integer, Integer]
p 2.5.round #=> Integer
p 2.5.round(1) #=> Float
p 2.5.floor #=> Integer
p 2.5.abs #=> Float
p(-text.size) #=> Integer
p 5.clamp(1, 3) #=> Integer
p [1.5, 2.5].max #=> Float
p Math.sqrt(2) #=> Float
p Math::PI * 2 #=> Float
p rand #=> Float
p rand(3) #=> Integer
p Time.now - Time.now #=> Float
p File.read(text) #=> String
p File.readlines(text) #=> Array[String]
p File.open(text) { |file| file.read.size } #=> Integer
p ENV["HOME"] #=> String?
p ENV.fetch("HOME") #=> String
p text.then { |it| it.size } #=> Integer
p text.tap { |it| it.size }.dup.freeze #=> String
p Mutex.new.synchronize { 1 } #=> Integer
p Thread.new { 1 }.value #=> Integer
p catch(:done) { throw :done, 1 if text.empty?; "a" } #=> Integer | String
p puts(text) #=> nil
p text.class #=> singleton(String)
p text.method(:size).call #=> Integer
p text.send(:size) #=> Integer
p ->(n) { n.to_s }.call(1) #=> String
p proc { |a, b| b }.([1, "a"]) #=> String
p(loop { break 1 }) #=> Integer
p(text.each_char { break :found }) #=> String | :found

begin
  raise ArgumentError, "no"
rescue ArgumentError, TypeError => error
  p error #=> ArgumentError | TypeError
  p error.message #=> String
end

Thread.current[:depth] = 1
p Thread.current[:depth] #=> Integer?
p((text.method(:index) >> ->(_) { 1.5 }).call("a")) #=> Float
p Integer(text, exception: false) #=> Integer?
