# frozen_string_literal: true

# Compares the RBS that tools inferred with each other, and with what observe.rb saw.
#
#   ruby instruments/ruby/compare.rb [--observed observed.json] [--list] FILE.rbs...
#
# Only the slots that every file has are counted as untyped. An observed slot is right if its type has no
# `untyped` member and admits every class seen; the contents of containers are not looked at.

require "json"
require "optparse"
require_relative "signatures"

#: (RBS::Types::t, Array[String], String) -> bool
def admits?(type, ancestors, slot)
  case type
  when RBS::Types::ClassInstance then named?(ancestors, type.name.to_s, slot, "%s")
  when RBS::Types::ClassSingleton then named?(ancestors, type.name.to_s, slot, "singleton(%s)")
  when RBS::Types::Literal then ancestors.include?(type.literal.class.name)
  when RBS::Types::Bases::Nil then ancestors.include?("NilClass")
  when RBS::Types::Tuple then ancestors.include?("Array")
  when RBS::Types::Record then ancestors.include?("Hash")
  when RBS::Types::Proc then ancestors.include?("Proc")
  when RBS::Types::Bases::Bottom then false
  else true
  end
end

# The name may be relative to any module around the slot's.
#: (Array[String], String, String, String) -> bool
def named?(ancestors, name, slot, pattern)
  outer = slot[/\A[^#.]*/].split("::")
  (0..outer.size).any? { |depth| ancestors.include?(format(pattern, [*outer.first(depth), name.delete_prefix("::")].join("::"))) }
end

#: (Signatures, String, Array[Array[String]]) -> Symbol
def verdict(signatures, slot, seen)
  types = signatures.slots[slot]
  return :missing unless types
  return :untyped if signatures.untyped?(types, slot)

  members = signatures.members(types, slot)
  seen.all? { |ancestors| members.any? { |type| admits?(type, ancestors, slot) } } ? :right : :contradicted
end

#: (Integer, Integer) -> String
def share(part, whole) = format("%d of %d (%.1f%%)", part, whole, 100.0 * part / [whole, 1].max)

options = {}
OptionParser.new { |parser| parser.on("--observed FILE").on("--list") }.parse!(into: options)
tools = ARGV.to_h { |path| [path, Signatures.new(File.read(path))] }
common = tools.values.map { |signatures| signatures.method_slots.keys }.reduce(:&).grep_v(/#initialize result/)
observed = options[:observed] && JSON.parse(File.read(options[:observed]))

tools.each do |path, signatures|
  untyped = common.select { |slot| signatures.untyped?(signatures.slots[slot], slot) }
  puts "#{path}: untyped #{share(untyped.size, common.size)}"
  next unless observed

  observed.keys.group_by { |slot| verdict(signatures, slot, observed[slot]) }.sort.each do |name, slots|
    puts "  observed and #{name}: #{share(slots.size, observed.size)}"
    next if name == :right || !options[:list]

    slots.each do |slot|
      puts "    #{slot}: #{signatures.slots[slot]&.join(" | ")}; saw #{observed[slot].map(&:first).join(", ")}"
    end
  end
end
