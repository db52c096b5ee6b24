# Runs a library's doctests or tests, and records the calls that return.
#
#     elixir instruments/soundness/trace.exs EBIN... --out FILE [--tests FOLDER] [--also lists,maps]
#
# It traces the library's functions, those that they call, and the Erlang modules that --also names.
# Without --tests it runs the doctests. The file is a row of
# `{module, name, arguments, result}` in the external term format. docs/instruments.md has the method.

Code.require_file("../support.exs", __DIR__)

defmodule Soundness.Tracer do
  @moduledoc "Pairs calls with their results, and keeps a few of each shape."

  @calls_of_a_shape 4
  @shape_depth 3
  @largest_call_bytes 20_000
  # A function that is called more often than this in one round rests until the next.
  @calls_a_round 300
  @cost_of_a_large_call 30
  @round_ms 500

  defstruct [:file, stacks: %{}, counts: %{}, shapes: %{}, written: 0]

  @spec watch(mfa() | {module(), atom(), :_}) :: non_neg_integer()
  def watch(functions),
    do: :erlang.trace_pattern(functions, [{:_, [], [{:exception_trace}]}], [:local])

  @spec start(Path.t()) :: pid()
  def start(path) do
    spawn_link(fn ->
      Process.flag(:priority, :high)
      Process.flag(:message_queue_data, :off_heap)
      :timer.send_interval(@round_ms, :round)
      loop(%__MODULE__{file: File.open!(path, [:write, :raw, :delayed_write])})
    end)
  end

  @doc "Returns the number of calls written."
  @spec stop(pid()) :: non_neg_integer()
  def stop(tracer) do
    send(tracer, {:stop, self()})
    receive do: ({:written, count} -> count)
  end

  @spec loop(%__MODULE__{}) :: term()
  defp loop(state) do
    receive do
      {:trace, pid, :call, {module, name, arguments}} ->
        function = {module, name, length(arguments)}
        large? = :erlang.external_size(arguments) > @largest_call_bytes
        before = Map.get(state.counts, function, 0)
        count = before + if(large?, do: @cost_of_a_large_call, else: 1)

        if before < @calls_a_round and count >= @calls_a_round,
          do: :erlang.trace_pattern(function, false, [:local])

        stack = [
          {function, if(large?, do: :too_large, else: arguments)} | Map.get(state.stacks, pid, [])
        ]

        loop(%{
          state
          | stacks: Map.put(state.stacks, pid, stack),
            counts: Map.put(state.counts, function, count)
        })

      {:trace, pid, ending, function, result} ->
        loop(finish(state, pid, function, ending, result))

      :round ->
        for {function, count} when count >= @calls_a_round <- state.counts, do: watch(function)
        stacks = Map.filter(state.stacks, fn {pid, _stack} -> Process.alive?(pid) end)
        loop(%{state | counts: %{}, stacks: stacks})

      {:stop, caller} ->
        File.close(state.file)
        send(caller, {:written, state.written})
    end
  end

  @spec finish(%__MODULE__{}, pid(), mfa(), atom(), term()) :: %__MODULE__{}
  defp finish(state, pid, {module, name, _arity} = function, ending, result) do
    case Map.get(state.stacks, pid, []) do
      [{^function, arguments} | stack] ->
        state = %{state | stacks: Map.put(state.stacks, pid, stack)}

        if ending == :return_from and arguments != :too_large,
          do: record(state, {module, name, as_in_source(module, name, arguments), result}),
          else: state

      _unpaired ->
        %{state | stacks: Map.delete(state.stacks, pid)}
    end
  end

  # A compiled macro first takes a tuple, of which it makes its `__CALLER__`.
  @spec as_in_source(module(), atom(), [term()]) :: [term()]
  defp as_in_source(module, name, arguments) do
    if String.starts_with?(Atom.to_string(name), "MACRO-") and module != :elixir_bootstrap,
      do: List.update_at(arguments, 0, &:elixir_env.to_caller/1),
      else: arguments
  end

  @spec record(%__MODULE__{}, {module(), atom(), [term()], term()}) :: %__MODULE__{}
  defp record(state, {module, name, arguments, result} = call) do
    key =
      :erlang.phash2(
        {module, name, Enum.map([result | arguments], &shape(&1, @shape_depth))},
        2 ** 32
      )

    seen = Map.get(state.shapes, key, 0)

    if seen < @calls_of_a_shape and :erlang.external_size(call) <= @largest_call_bytes do
      <<_version, bytes::binary>> = :erlang.term_to_binary(call)
      :ok = :file.write(state.file, bytes)
      %{state | shapes: Map.put(state.shapes, key, seen + 1), written: state.written + 1}
    else
      state
    end
  end

  @spec shape(term(), non_neg_integer()) :: term()
  defp shape(value, _depth) when is_atom(value) or value == [], do: value
  defp shape(value, _depth) when is_integer(value), do: value |> max(-1) |> min(1)
  defp shape(value, _depth) when is_float(value), do: 0.5
  defp shape(value, _depth) when is_binary(value), do: "binary"
  defp shape(_value, 0), do: :other
  defp shape([head | tail], depth), do: [shape(head, depth - 1) | shape(tail, depth - 1)]

  defp shape(value, depth) when is_tuple(value),
    do: {for(element <- Enum.take(Tuple.to_list(value), 8), do: shape(element, depth - 1))}

  defp shape(value, _depth) when is_map(value),
    do: %{Map.get(value, :__struct__) => min(map_size(value), 3)}

  defp shape(_value, _depth), do: :other
end

defmodule Soundness.Trace do
  @moduledoc false

  @test_timeout_ms 10_000

  @spec main([String.t()]) :: :ok
  def main(arguments) do
    {options, ebins} =
      OptionParser.parse!(arguments, strict: [out: :string, tests: :string, also: :string])

    ebins = Enum.map(ebins, &Path.expand/1)
    out = options |> Keyword.fetch!(:out) |> Path.expand()
    tests = options[:tests] && Path.expand(options[:tests])
    Instruments.start(ebins, tests, timeout: @test_timeout_ms)

    modules =
      ebins |> Enum.flat_map(&Instruments.modules/1) |> Enum.filter(&Code.ensure_loaded?/1)

    if tests,
      do:
        tests
        |> Path.join("**/*_test.exs")
        |> Path.wildcard()
        |> Enum.each(&Instruments.load_tests/1),
      else: Enum.each(modules, &load_doctests/1)

    others =
      for name <- String.split(options[:also] || "", ",", trim: true),
          do: Code.ensure_loaded!(String.to_atom(name))

    tracer = Soundness.Tracer.start(out)
    for module <- modules ++ others, do: Soundness.Tracer.watch({module, :_, :_})
    for function <- Enum.flat_map(ebins, &imports/1), do: Soundness.Tracer.watch(function)
    :erlang.trace(:new_processes, true, [:call, {:tracer, tracer}])
    outcome = ExUnit.run()
    :erlang.trace(:all, false, [:call])

    IO.puts(
      "#{outcome.total} tests, #{outcome.failures} failed; #{Soundness.Tracer.stop(tracer)} calls recorded"
    )
  end

  # With every arity, since the spec is on the one that takes the default arguments.
  @spec imports(Path.t()) :: [{module(), atom(), :_}]
  defp imports(ebin) do
    for module <- Instruments.modules(ebin),
        {callee, name, _arity} <- Instruments.imports(ebin, module),
        Code.ensure_loaded?(callee),
        uniq: true,
        do: {callee, name, :_}
  end

  # Examples that need an alias or a module from the library's own tests do not compile, and are left out.
  # So are modules whose examples touch the machine.
  @spec load_doctests(module()) :: term()
  defp load_doctests(module) do
    with {:docs_v1, _, :elixir, _, _, _, _} = docs <- Code.fetch_docs(module),
         text = :erlang.term_to_binary(docs),
         true <- text =~ "iex>" and not (text =~ ~r/iex> .*\b(File|Node|Port|System)\./) do
      Enum.find([false, true], &compiles_as_doctest?(module, &1))
    end
  end

  @spec compiles_as_doctest?(module(), boolean()) :: boolean()
  defp compiles_as_doctest?(module, import?) do
    tests =
      quote do
        use ExUnit.Case
        doctest unquote(module), import: unquote(import?)
      end

    Code.with_diagnostics(fn ->
      Module.create(Module.concat(module, Doctests), tests, __ENV__)
    end)

    true
  rescue
    _error -> false
  end
end

Soundness.Trace.main(System.argv())
