# A function with a `$` signature that vennet accepts never raises on arguments within the signature,
# and returns a value within it.
#
#     VENNET=build/vennet elixir tests/soundness/signatures.exs [SEED [MODULES]]

for file <- ~w(types operations programs), do: Code.require_file("#{file}.exs", __DIR__)

defmodule Soundness.Signatures do
  alias Soundness.{Programs, Types}

  @functions_a_module 20
  @calls_an_arrow 60
  @shown 5

  def main([]), do: main(["1"])
  def main([seed]), do: main([seed, "40"])

  def main([seed, count]) do
    :rand.seed(:exsss, String.to_integer(seed))
    folder = Path.join(System.tmp_dir!(), "vennet-soundness-#{System.pid()}")
    File.mkdir_p!(folder)
    modules = for number <- 1..String.to_integer(count), do: write_module(number, folder)
    reported = check(folder)
    File.rm_rf!(folder)

    {accepted, rejected} =
      modules
      |> Enum.flat_map(&mark_accepted(&1, reported))
      |> Enum.map(&Map.put(&1, :failure, first_failure(&1)))
      |> Enum.split_with(& &1.accepted?)

    conclude(accepted, rejected)
  end

  defp write_module(number, folder) do
    functions = Enum.reduce(1..@functions_a_module, [], &[Programs.function("f#{&1}", &2) | &2])
    module = Module.concat(["Generated#{number}"])
    path = Path.join(folder, "#{number}.ex")

    File.write!(path, [
      "defmodule #{inspect(module)} do\n",
      Enum.map(Enum.reverse(functions), &String.replace(&1.source, ~r/^(?=.)/m, "  ")),
      "end\n"
    ])

    ExUnit.CaptureIO.capture_io(:stderr, fn ->
      [{^module, beam}] = Code.compile_file(path)
      File.write!(Path.join(folder, "#{module}.beam"), beam)
    end)

    {placed, _line} =
      Enum.map_reduce(Enum.reverse(functions), 2, fn function, line ->
        next = line + length(:binary.matches(function.source, "\n"))

        {Map.merge(function, %{module: module, file: Path.basename(path), lines: line..(next - 1)}),
         next}
      end)

    placed
  end

  # The places of the reports. A clause that never runs does no harm.
  defp check(folder) do
    beams = Path.wildcard(Path.join(folder, "*.beam"))
    vennet = Path.expand(System.fetch_env!("VENNET"))
    {output, status} = System.cmd(vennet, ["check", "--format", "short" | beams], cd: folder)

    if status not in [0, 1] or output =~ ":bad-signature",
      do: raise("vennet failed in #{folder}:\n#{output}")

    for [_, file, line, code] <- Regex.scan(~r/(\d+\.ex):(\d+):\d+:(\S+)/, output),
        code != "dead-clause",
        into: MapSet.new(),
        do: {file, String.to_integer(line)}
  end

  # A function is as good as those that it calls, which come before it.
  defp mark_accepted(functions, reported) do
    Enum.reduce(functions, [], fn function, earlier ->
      accepted? =
        not Enum.any?(function.lines, &({function.file, &1} in reported)) and
          Enum.all?(
            earlier,
            &(&1.accepted? or not String.contains?(function.source, " #{&1.name}("))
          )

      [Map.put(function, :accepted?, accepted?) | earlier]
    end)
  end

  defp first_failure(function) do
    Enum.find_value(function.arrows, fn {parameters, result} ->
      parameters
      |> Enum.map(&Types.samples/1)
      |> Types.combinations(@calls_an_arrow)
      |> Enum.find_value(&failure(function, &1, result))
    end)
  end

  defp failure(function, arguments, result) do
    value = apply(function.module, String.to_atom(function.name), arguments)
    if not Types.holds?(result, value), do: "#{inspect(arguments)} gives #{inspect(value)}"
  rescue
    error -> "#{inspect(arguments)} raises #{inspect(error)}"
  end

  defp conclude(accepted, rejected) do
    unsound = accepted |> Enum.filter(& &1.failure) |> Enum.sort_by(&byte_size(&1.source))
    faulty = Enum.count(rejected, & &1.failure)

    for function <- Enum.take(unsound, @shown),
        do: IO.puts("#{function.source}# #{function.failure}\n")

    IO.puts("#{length(accepted)} functions accepted, of which #{length(unsound)} fail")
    IO.puts("#{length(rejected)} functions rejected, of which #{faulty} fail")
    # A checker that rejects everything, or a generator that never slips, would prove nothing.
    is_telling = length(accepted) * 2 > length(rejected) and faulty * 10 > length(accepted)
    if unsound != [] or not is_telling, do: System.halt(1)
  end
end

ExUnit.start(autorun: false)
Code.put_compiler_option(:docs, false)
Soundness.Signatures.main(System.argv())
