# frozen_string_literal: true

# Runs vennet on the scenarios of a TypeProf checkout, and compares each `## assert` by subtyping.
#
#   ruby instruments/ruby/scenarios.rb [--list] build/vennet TYPEPROF/scenario

require "json"
require "open3"
require "tmpdir"
require_relative "signatures"

# Subtyping in one slot. `untyped` is the top type, so any type is at least as tight as that.
class Subtyping
  Types = RBS::Types

  #: (Signatures, Signatures, String) -> void
  def initialize(ours, theirs, slot)
    @ours = ours
    @theirs = theirs
    @slot = slot
  end

  #: (Array[RBS::Types::t], Array[RBS::Types::t], ?Integer) -> bool
  def holds?(lower, upper, depth = 0)
    uppers = @ours.members(upper, @slot)
    depth > 8 || @ours.members(lower, @slot).all? { |type| uppers.any? { |other| member?(type, other, depth + 1) } }
  end

  private

  #: (RBS::Types::t, RBS::Types::t, Integer) -> bool
  def member?(lower, upper, depth)
    return true if lower == upper || lower.is_a?(Types::Bases::Bottom)

    case [lower, upper]
    in [_, Types::Bases::Any | Types::Bases::Top | Types::Bases::Void] then true
    in [Types::Tuple, Types::Tuple] then lower.types.size == upper.types.size && pairwise?(lower.types, upper.types, depth)
    in [Types::Record, Types::Record]
      lower.fields.keys.sort == upper.fields.keys.sort && pairwise?(lower.fields.values_at(*upper.fields.keys), upper.fields.values, depth)
    in [Types::ClassSingleton, Types::ClassSingleton] then inherits?(name_of(lower), name_of(upper))
    in [_, Types::ClassInstance]
      name, arguments = as_instance(lower)
      inherits?(name, name_of(upper)) && arguments.zip(upper.args).all? { |types, other| other.nil? || holds?(types, [other], depth) }
    else false
    end
  end

  #: (Array[RBS::Types::t], Array[RBS::Types::t], Integer) -> bool
  def pairwise?(lowers, uppers, depth) = lowers.zip(uppers).all? { |lower, upper| holds?([lower], [upper], depth) }

  #: (RBS::Types::t) -> [String?, Array[Array[RBS::Types::t]]]
  def as_instance(type)
    case type
    when Types::ClassInstance then [name_of(type), type.args.map { |argument| [argument] }]
    when Types::Tuple then ["Array", [type.types]]
    when Types::Record then ["Hash", [type.fields.keys.map { |key| RBS::Parser.parse_type(key.inspect) }, type.fields.values]]
    when Types::Literal then [type.literal.class.name, []]
    when Types::Proc then ["Proc", []]
    else [nil, []]
    end
  end

  #: (untyped) -> String
  def name_of(type) = type.name.to_s.delete_prefix("::")

  #: (String?, String, ?Array[String]) -> bool
  def inherits?(name, ancestor, seen = [])
    return false if name.nil? || seen.include?(name)
    return true if name == ancestor
    return true if Object.const_defined?(name) && Object.const_get(name).ancestors.map(&:name).include?(ancestor)

    (@ours.parents[name] | @theirs.parents[name]).any? { |parent| inherits?(parent, ancestor, [*seen, name]) }
  end
end

# Yields the files as they are at each assertion, and the RBS that it expects.
#: (String) { (Hash[String, String], String) -> void } -> void
def each_assertion(scenario)
  files = {}
  current = "test.rb"
  File.read(scenario).split(/^## *(\w+)(?:: *([\w.\/-]+))?.*\n/).drop(1).slice_before(/\A\w+\z/).each do |command, *rest|
    current = rest.first if rest.size > 1
    files[current] = rest.last.to_s.gsub(/^ *\^+\[\w+\].*\n/, "") if command == "update"
    yield files, rest.last.to_s if command.start_with?("assert")
  end
end

#: (String, Hash[String, String]) -> Signatures
def infer(vennet, files)
  Dir.mktmpdir do |folder|
    files.each { |name, text| File.write(File.join(folder, File.basename(name)), text) }
    signatures = Signatures.new(Open3.capture3(vennet, "infer", folder).first)
    next signatures if files.keys.none?(/\.rbs\z/)

    # What a file declares by hand is not written again, so it comes from the JSON.
    Open3.capture3(vennet, "infer", "--format", "json", folder).first.each_line do |line|
      JSON.parse(line, symbolize_names: true) => { module: owner, singleton:, function:, signature:, declared: }
      next unless declared

      RBS::Parser.parse_signature("class A def b: #{signature} end").last.first.members.first.overloads.each do |overload|
        signatures.add_overload("#{owner}#{singleton ? "." : "#"}#{function}", overload.method_type)
      end
    end
    signatures
  end
end

#: (Signatures) -> Hash[String, Array[RBS::Types::t]]
def all_slots(signatures)
  signatures.slots.merge(signatures.constants.transform_values { |type| [type] }).reject { |slot, _| slot.end_with?("#initialize result") }
end

#: (Signatures, Signatures, String) -> Symbol
def verdict(ours, theirs, slot)
  found = all_slots(ours)[slot]
  return :missing unless found

  expected = all_slots(theirs)[slot]
  subtyping = Subtyping.new(ours, theirs, slot)
  return found.any?(RBS::Types::Variable) ? :generic : :looser unless subtyping.holds?(found, expected)

  subtyping.holds?(expected, found) ? :equal : :tighter
end

lists = ARGV.delete("--list")
vennet, suite = ARGV
counts = Hash.new(0)
Dir.glob("**/*.rb", base: suite).each do |name|
  each_assertion(File.join(suite, name)) do |files, text|
    theirs = Signatures.new(text)
    ours = infer(vennet, files)
    all_slots(theirs).each do |slot, expected|
      counts[result = verdict(ours, theirs, slot)] += 1
      puts "#{result}: #{name} #{slot}: #{all_slots(ours)[slot]&.join(" | ")}; expected #{expected.join(" | ")}" if lists && result != :equal
    end
  rescue RBS::ParsingError => error
    warn "#{name}: #{theirs ? "our output" : "the assertion"} is not RBS: #{error.message}"
    counts[:missing] += all_slots(theirs).size if theirs
  end
end
total = counts.values.sum
puts counts.sort.map { |name, count| "#{name} #{count}" }.join(", ")
puts format("equal or tighter: %.1f%% of %d slots", 100.0 * (counts[:equal] + counts[:tighter]) / total, total)
