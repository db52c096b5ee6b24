# frozen_string_literal: true

require "rbs"

# An RBS text as slots: each parameter and result of each method, such as "A#b 0", "A.c key:" and "A#b result".
class Signatures
  Members = RBS::AST::Members
  Declarations = RBS::AST::Declarations

  attr_reader :slots #: Hash[String, Array[RBS::Types::t]]
  attr_reader :constants #: Hash[String, RBS::Types::t]
  attr_reader :parents #: Hash[String, Array[String]]

  #: (String) -> void
  def initialize(text)
    @slots = Hash.new { |slots, key| slots[key] = [] }
    @constants = {}
    @parents = Hash.new { |parents, name| parents[name] = [] }
    @aliases = {}
    @attribute_slots = []
    # TypeProf prints some procs in a way that is not RBS.
    RBS::Parser.parse_signature(text.gsub("<Proc>", "Proc")).last.each { |declaration| add(declaration, nil) }
    @slots.default_proc = nil
  end

  # Those of `def`s, since an attribute has no code to infer from.
  #: () -> Hash[String, Array[RBS::Types::t]]
  def method_slots = @slots.except(*@attribute_slots)

  #: (String, RBS::MethodType) -> void
  def add_overload(method, overload)
    function = overload.type
    put("#{method} result", function.return_type)
    return unless function.respond_to?(:required_positionals)

    positionals = [*function.required_positionals, *function.optional_positionals, function.rest_positionals,
                   *function.trailing_positionals].compact
    positionals.each_with_index { |parameter, index| put("#{method} #{index}", parameter.type) }
    function.required_keywords.merge(function.optional_keywords).each do |name, parameter|
      put("#{method} #{name}:", parameter.type)
    end
    put("#{method} **", function.rest_keywords.type) if function.rest_keywords
  end

  # The members of a union, with aliases and optionals opened.
  #: (Array[RBS::Types::t], String, ?Array[RBS::Types::t]) -> Array[RBS::Types::t]
  def members(types, slot, opened = [])
    types.flat_map do |type|
      case type
      when RBS::Types::Union then members(type.types, slot, opened)
      when RBS::Types::Optional then members([type.type, RBS::Parser.parse_type("nil")], slot, opened)
      when RBS::Types::Bases::Bool then members([RBS::Parser.parse_type("true | false")], slot)
      when RBS::Types::Alias
        body = @aliases["#{slot[/\A[^#. ]*/]} #{type.name}"]
        body && !opened.include?(type) ? members([body], slot, [*opened, type]) : [type]
      else [type]
      end
    end
  end

  #: (Array[RBS::Types::t], String) -> bool
  def untyped?(types, slot) = members(types, slot).any?(RBS::Types::Bases::Any)

  private

  #: (String, RBS::Types::t) -> void
  def put(slot, type) = (@slots[slot] ||= []) << type

  #: (untyped, String?) -> String
  def qualified(name, outer)
    # TypeProf qualifies a nested name in full.
    is_whole = name.absolute? || outer.nil? || outer == "Object" || name.to_s.start_with?("#{outer[/\w+/]}::")
    is_whole ? name.to_s.delete_prefix("::") : "#{outer}::#{name}"
  end

  #: (untyped, String?) -> void
  def add(member, owner)
    case member
    when Declarations::Class, Declarations::Module
      name = qualified(member.name, owner)
      superclass = member.super_class if member.respond_to?(:super_class)
      @parents[name] << superclass.name.to_s.delete_prefix("::") if superclass
      member.members.each { |inner| add(inner, name) }
    when Members::Include, Members::Prepend then @parents[owner] << member.name.to_s.delete_prefix("::")
    when Declarations::TypeAlias then @aliases["#{owner} #{member.name}"] = member.type
    when Declarations::Constant then @constants[qualified(member.name, owner)] = member.type
    when Members::MethodDefinition
      marks = { instance: ["#"], singleton: ["."], singleton_instance: ["#", "."] }.fetch(member.kind)
      marks.product(member.overloads) { |mark, overload| add_overload("#{owner}#{mark}#{member.name}", overload.method_type) }
    when Members::AttrReader, Members::AttrWriter, Members::AttrAccessor then add_attribute(member, owner)
    end
  end

  #: (untyped, String?) -> void
  def add_attribute(member, owner)
    method = "#{owner}#{member.kind == :singleton ? "." : "#"}#{member.name}"
    slots = []
    slots << "#{method} result" unless member.is_a?(Members::AttrWriter)
    slots << "#{method}= 0" << "#{method}= result" unless member.is_a?(Members::AttrReader)
    slots.each { |slot| put(slot, member.type) }
    @attribute_slots.concat(slots)
  end
end
