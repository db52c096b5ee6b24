numbers = [1, 2].map { |n| n + 1 }
words = "a b".split
table = words.to_h { |word| [word, word.size] }

p numbers.map.with_index { |n, i| (n * i).to_f } #=> Array[Float]
p words.each_with_index.map { |word, i| word * i } #=> Array[String]
p words.each_with_object([]) { |word, all| all << word.to_sym } #=> Array[Symbol]
p words.each_with_object({}) { |word, all| all[word] = 1.5 } #=> Hash[String, Float]
p words.flat_map { |word| word.bytes } #=> Array[Integer]
p words.filter_map { |word| word.size if word.empty? } #=> Array[Integer]
p words.group_by(&:size) #=> Hash[Integer, Array[String]]
p words.partition(&:empty?) #=> [Array[String], Array[String]]
p words.zip(numbers) #=> Array[[String, Integer?]]
p words.sort_by(&:size).reverse.uniq #=> Array[String]
p words.select(&:empty?).reject(&:empty?) #=> Array[String]
p words.tally #=> Hash[String, Integer]
p words.each_slice(2).to_a #=> Array[Array[String]]
p words.each_cons(2).map { |left, right| left + right } #=> Array[String]
p words.find(&:empty?) #=> String?
p words.max_by(&:size) #=> String?
p words.pop #=> String?
p words.first(2) #=> Array[String]
p words + numbers #=> Array[Integer | String]
p words * 2 #=> Array[String]
p words.count #=> Integer
p numbers.sum #=> Integer
p numbers.sum { |n| n * 0.5 } #=> Float
p numbers.inject(:+) #=> Integer
p numbers.reduce("") { |text, n| text + n.to_s } #=> String
p [numbers, numbers].transpose #=> Array[Array[Integer]]
p [numbers, [nil, numbers]].flatten.compact #=> Array[Integer]
p [1, "a", :b].grep(String) #=> Array[String]
p Array.new(3) { |i| i.to_s } #=> Array[String]
p Array.new(3, 0.0) #=> Array[Float]
p Array(words) #=> Array[String]
p (1..3).map(&:to_s) #=> Array[String]
p 3.times.map { |i| i.to_f } #=> Array[Float]
p 1.upto(3).to_a #=> Array[Integer]
p Enumerator.new { |yielder| yielder << "a" }.next #=> String

p table #=> Hash[String, Integer]
p table.map { |word, size| word * size } #=> Array[String]
p table.select { |_, size| size > 1 } #=> Hash[String, Integer]
p table.transform_values(&:to_f) #=> Hash[String, Float]
p table.transform_keys(&:to_sym) #=> Hash[Symbol, Integer]
p table.sort_by { |_, size| size }.to_h #=> Hash[String, Integer]
p table.sum { |_, size| size } #=> Integer
p table.invert #=> Hash[Integer, String]
p table.fetch("a", nil) #=> Integer?
p table.keys #=> Array[String]
p table.min_by { |_, size| size } #=> [String, Integer]?

counts = Hash.new(0)
words.each { |word| counts[word] += 1 }
p counts #=> Hash[String, Integer]
groups = Hash.new { |hash, key| hash[key] = [] }
groups[1] << "a"
p groups #=> Hash[Integer, Array[String]]

record = { name: "a", size: 1 }
p record #=> { name: String, size: Integer }
p record[:size] #=> Integer
p record.merge(weight: 1.5)[:weight] #=> Float
p({ inner: record }.dig(:inner, :name)) #=> String

pair = [1, "a"]
p pair[1] #=> String
first, *others, last = 1, "a", "b", :c
p [first, others, last] #=> [Integer, Array[String], :c]
number, text = *pair
p [text, number] #=> [String, Integer]
grown = [1]
grown << "a"
p grown #=> Array[Integer | String]
spliced = words.map(&:upcase)
spliced[0, 1] = words
p spliced #=> Array[String]

require "set"
seen = Set.new
seen << 1
p seen #=> Set[Integer]
p words.to_set #=> Set[String]
