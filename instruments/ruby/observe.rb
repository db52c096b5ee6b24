# frozen_string_literal: true

# Records the classes that a program's methods really take and return.
#
#   OBSERVE=lib OBSERVED=observed.json ruby -r ./instruments/ruby/observe.rb PROGRAM...

require "json"

class Observer
  # A hot method is seen in full this often, and then only at every SAMPLE-th call.
  FULL_CALLS = 2000
  SAMPLE = 101

  NAME = Module.instance_method(:name)
  CLASS = Kernel.instance_method(:class)

  #: (String) -> void
  def initialize(root)
    @root = File.realpath(root)
    @slots = Hash.new { |slots, key| slots[key] = {} }
    @calls = Hash.new { |all, owner| all[owner] = Hash.new(0) }.compare_by_identity
    @is_below_root = Hash.new { |known, path| known[path] = File.file?(path) && File.realpath(path).start_with?(@root) }
    @is_unwinding = false
  end

  #: () -> TracePoint
  def trace
    TracePoint.new(:call, :return, :raise, :rescue) do |point|
      case point.event
      when :raise, :rescue then @is_unwinding = point.event == :raise
      else observe(point) if @is_below_root[point.path]
      end
    end
  end

  # By slot: each class seen, as the list of its ancestors.
  #: () -> Hash[String, Array[Array[String]]]
  def results
    @slots.transform_values { |seen| seen.keys.map { |type, is_itself| ancestry(type, is_itself) } }
  end

  private

  #: (TracePoint) -> void
  def observe(point)
    counts = @calls[point.defined_class]
    count = point.event == :call ? counts[point.method_id] += 1 : counts[point.method_id]
    return if count > FULL_CALLS && count % SAMPLE != 0
    return unless (method = method_name(point))

    if point.event == :call
      @is_unwinding = false unless $!
      observe_parameters(method, point)
    elsif point.method_id != :initialize && !(@is_unwinding && nil.equal?(point.return_value))
      note("#{method} result", point.return_value)
    end
  end

  #: (String, TracePoint) -> void
  def observe_parameters(method, point)
    variables = point.binding
    point.parameters.each_with_index do |(kind, name), index|
      next unless name&.match?(/\A\w+\z/) && variables.local_variable_defined?(name)

      value = variables.local_variable_get(name)
      case kind
      when :req, :opt then note("#{method} #{index}", value)
      when :key, :keyreq then note("#{method} #{name}:", value)
      when :rest then value.each { |element| note("#{method} #{index}", element) }
      end
    end
  end

  #: (TracePoint) -> String?
  def method_name(point)
    owner = point.defined_class
    mark = owner.singleton_class? ? "." : "#"
    owner = owner.attached_object if owner.singleton_class?
    "#{NAME.bind_call(owner)}#{mark}#{point.method_id}" if Module === owner && NAME.bind_call(owner)
  end

  #: (String, top) -> void
  def note(slot, value)
    @slots[slot][Module === value ? [value, true] : [CLASS.bind_call(value), false]] = true
  end

  #: (Module, bool) -> Array[String]
  def ancestry(type, is_itself)
    names = type.ancestors.filter_map { |ancestor| NAME.bind_call(ancestor) }
    is_itself ? names.map { |name| "singleton(#{name})" } + ancestry(type.singleton_class, false) : names
  end
end

observer = Observer.new(ENV.fetch("OBSERVE"))
output = File.expand_path(ENV.fetch("OBSERVED"))
process = Process.pid
trace = observer.trace
at_exit do
  trace.disable
  File.write(output, JSON.generate(observer.results)) if Process.pid == process
end
trace.enable
