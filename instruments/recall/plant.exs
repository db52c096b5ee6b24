# Plants single faults in a library, keeps those that its tests notice, and asks the peers about each.
#
#     elixir instruments/recall/plant.exs EBIN --tests FOLDER --out FOLDER [--count N] [--seed N] [--plt FILE]
#
# It runs the library's code with the faults in it, so use a throwaway machine.
# docs/instruments.md has the method.

Code.require_file("faults.exs", __DIR__)
Code.require_file("../support.exs", __DIR__)

defmodule Recall.Failures do
  @moduledoc "An ExUnit formatter that tells the planter how each test failed."

  use GenServer

  @impl true
  def init(_options), do: {:ok, nil}

  @impl true
  def handle_cast({:test_finished, %{state: {:failed, [{_kind, reason, _stack} | _]}}}, state) do
    send(
      Recall.Plant,
      {:failure, if(is_exception(reason), do: inspect(reason.__struct__), else: "exit")}
    )

    {:noreply, state}
  end

  def handle_cast(_event, state), do: {:noreply, state}
end

defmodule Recall.Plant do
  @moduledoc false

  # The cost of a fault is that of compiling its file and of Dialyzer's run over it.
  @largest_source_bytes 30_000
  @most_faults_a_file 12
  @test_timeout_ms 2_000

  @type source :: %{path: Path.t(), tree: Macro.t(), test: Path.t()}
  @type setup :: %{
          ebin: Path.t(),
          out: Path.t(),
          plt: Path.t(),
          callers: %{module() => [module()]}
        }

  @spec main([String.t()]) :: :ok
  def main(arguments) do
    switches = [tests: :string, out: :string, count: :integer, seed: :integer, plt: :string]
    {options, [ebin]} = OptionParser.parse!(arguments, strict: switches)
    ebin = Path.expand(ebin)
    out = options |> Keyword.fetch!(:out) |> Path.expand()
    tests = options |> Keyword.fetch!(:tests) |> Path.expand()
    setup = %{ebin: ebin, out: out, plt: Path.expand(options[:plt] || Path.join(out, "plt"))}
    File.mkdir_p!(out)
    File.write!(Path.join(out, "library"), ebin)
    Process.register(self(), __MODULE__)

    Instruments.start([ebin], tests,
      timeout: @test_timeout_ms,
      max_failures: 1,
      formatters: [Recall.Failures]
    )

    build_plt(setup)
    setup = Map.put(setup, :callers, callers(ebin))
    :rand.seed(:exsss, options[:seed] || 1)

    ebin
    |> sources(tests)
    |> Enum.shuffle()
    |> Stream.flat_map(&kept_faults(&1, setup))
    |> Stream.take(options[:count] || 100)
    |> Stream.with_index(1)
    |> Enum.each(fn {fault, number} -> save(fault, number, out) end)
  end

  @spec sources(Path.t(), Path.t()) :: [source()]
  defp sources(ebin, tests) do
    paths =
      for module <- Instruments.modules(ebin),
          do: to_string(module.module_info(:compile)[:source])

    for path <- Enum.uniq(paths),
        String.ends_with?(path, ".ex") and File.exists?(path),
        File.stat!(path).size <= @largest_source_bytes and not Instruments.reaches_out?(path),
        test = Path.join(tests, String.replace(path, ~r{.*/lib/(.*)\.ex$}, "\\1_test.exs")),
        File.exists?(test) do
      %{path: path, test: test, tree: Code.string_to_quoted!(File.read!(path), columns: true)}
    end
  end

  @spec kept_faults(source(), setup()) :: Enumerable.t()
  defp kept_faults(source, setup) do
    tests = Instruments.load_tests(source.test)

    with {:ok, original, warnings} <- compile(source.tree, source.path),
         true <- tests != [] and failure(tests) == nil do
      callers = callers_of(Keyword.keys(original), setup)
      known = %{compiler: warnings, dialyzer: dialyze(original, callers, setup)}

      faults =
        for fault <- sample(Recall.Faults.list(source.tree)),
            {:ok, modules, warnings} <- [compile(fault.plant.(), source.path)],
            failure = failure(tests) do
          found = %{compiler: warnings, dialyzer: dialyze(modules, callers, setup)}
          peers = Map.new(found, fn {peer, reports} -> {peer, reports -- known[peer]} end)

          Map.merge(fault, %{
            path: source.path,
            modules: modules,
            callers: callers,
            failure: failure,
            peers: peers
          })
        end

      {:ok, _, _} = compile(source.tree, source.path)
      # If a fault broke something for good, the later failures prove nothing.
      if failure(tests), do: [], else: faults
    else
      _ -> []
    end
  end

  # The kinds take turns, so that the common ones do not crowd out the rest.
  @spec sample([Recall.Faults.fault()]) :: [Recall.Faults.fault()]
  defp sample(faults) do
    faults
    |> Enum.shuffle()
    |> Enum.group_by(& &1.kind)
    |> Enum.sort()
    |> Enum.flat_map(fn {_kind, of_kind} -> of_kind |> Enum.take(4) |> Enum.with_index() end)
    |> Enum.sort_by(fn {_fault, turn} -> turn end)
    |> Enum.take(@most_faults_a_file)
    |> Enum.map(fn {fault, _turn} -> fault end)
  end

  # Loads the modules too.
  @spec compile(Macro.t(), Path.t()) :: {:ok, [{module(), binary()}], [String.t()]} | :error
  defp compile(tree, path) do
    {result, diagnostics} =
      Code.with_diagnostics(fn ->
        try do
          Code.compile_quoted(tree, path)
        catch
          _kind, _reason -> :error
        end
      end)

    warnings = for %{message: message} <- diagnostics, do: message |> String.split("\n") |> hd()
    if result == :error, do: :error, else: {:ok, result, warnings}
  end

  @spec failure([module()]) :: String.t() | nil
  defp failure(tests) do
    failed? = ExUnit.run(tests).failures > 0
    reasons = receive_failures()
    if failed?, do: List.first(reasons, "setup")
  end

  @spec receive_failures() :: [String.t()]
  defp receive_failures do
    receive do
      {:failure, reason} -> [reason | receive_failures()]
    after
      0 -> []
    end
  end

  @spec build_plt(map()) :: term()
  defp build_plt(%{ebin: ebin, plt: plt}) do
    base =
      for app <- ~w(erts kernel stdlib crypto elixir logger)a,
          do: Path.join(:code.lib_dir(app), "ebin")

    folders = Enum.map(base ++ Instruments.neighbours(ebin), &String.to_charlist/1)

    File.exists?(plt) or
      :dialyzer.run(analysis_type: :plt_build, output_plt: ~c"#{plt}", files_rec: folders)
  end

  @spec callers(Path.t()) :: %{module() => [module()]}
  defp callers(ebin) do
    for module <- Instruments.modules(ebin),
        {callee, _name, _arity} <- Instruments.imports(ebin, module),
        uniq: true do
      {callee, module}
    end
    |> Enum.group_by(&elem(&1, 0), &elem(&1, 1))
  end

  @spec callers_of([module()], setup()) :: [module()]
  defp callers_of(modules, setup),
    do: Enum.uniq(Enum.flat_map(modules, &Map.get(setup.callers, &1, []))) -- modules

  # Over the changed modules and those that call them. The rest of the library is in the PLT.
  @spec dialyze([{module(), binary()}], [module()], setup()) :: [String.t()]
  defp dialyze(modules, callers, setup) do
    changed = write_beams(modules, Path.join(setup.out, "work"))
    files = changed ++ for caller <- callers, do: Path.join(setup.ebin, "#{caller}.beam")
    options = [init_plt: ~c"#{setup.plt}", check_plt: false, warnings: [:no_unknown]]

    for {_class, {file, place}, {kind, _details}} <-
          :dialyzer.run([files: Enum.map(files, &to_charlist/1)] ++ options) do
      "#{Path.basename(file)}:#{:erl_anno.line(:erl_anno.new(place))} #{kind}"
    end
  end

  @spec write_beams([{module(), binary()}], Path.t()) :: [Path.t()]
  defp write_beams(modules, folder) do
    File.mkdir_p!(folder)

    for {module, binary} <- modules do
      folder |> Path.join("#{module}.beam") |> tap(&File.write!(&1, binary))
    end
  end

  @spec save(map(), pos_integer(), Path.t()) :: :ok
  defp save(fault, number, out) do
    folder = Path.join(out, String.pad_leading("#{number}", 4, "0"))
    write_beams(fault.modules, folder)

    facts =
      fault
      |> Map.take([:kind, :path, :line, :change, :failure, :callers])
      |> Map.merge(fault.peers)

    File.write!(Path.join(folder, "fault.json"), JSON.encode!(facts))
    IO.puts(:stderr, "#{number} #{Path.basename(fault.path)}:#{fault.line} #{fault.change}")
  end
end

Recall.Plant.main(System.argv())
