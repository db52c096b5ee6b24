defmodule Instruments do
  @moduledoc "Loads a compiled library and its tests, without Mix."

  @doc "The `ebin` folder itself and those beside it, as vennet finds them."
  @spec neighbours(Path.t()) :: [Path.t()]
  def neighbours(ebin) do
    applications = Path.expand("../..", ebin)

    Enum.filter(
      Enum.map(File.ls!(applications), &Path.join([applications, &1, "ebin"])),
      &File.dir?/1
    )
  end

  @spec modules(Path.t()) :: [module()]
  def modules(ebin) do
    for file <- Enum.sort(File.ls!(ebin)),
        Path.extname(file) == ".beam",
        do: String.to_atom(Path.rootname(file))
  end

  @spec imports(Path.t(), module()) :: [mfa()]
  def imports(ebin, module) do
    {:ok, {_, imports: imports}} = :beam_lib.chunks(~c"#{ebin}/#{module}.beam", [:imports])
    imports
  end

  @doc "Starts the libraries' applications and a silent ExUnit. Tests run in their project's folder."
  @spec start([Path.t()], Path.t() | nil, keyword()) :: :ok
  def start(ebins, tests, options) do
    for ebin <- ebins, folder <- [ebin | neighbours(ebin)], do: Code.append_path(folder)
    Code.put_compiler_option(:ignore_module_conflict, true)
    Mix.start()
    Mix.env(:test)
    if tests, do: File.cd!(Path.dirname(tests))

    for ebin <- ebins, file <- File.ls!(ebin), Path.extname(file) == ".app" do
      Application.ensure_all_started(String.to_atom(Path.rootname(file)))
    end

    ExUnit.start(autorun: false)
    if tests, do: load_helpers(tests)

    ExUnit.configure(
      Keyword.merge([autorun: false, formatters: [], seed: 0, capture_log: true], options)
    )
  end

  @spec load_helpers(Path.t()) :: term()
  defp load_helpers(tests) do
    Kernel.ParallelCompiler.compile(Path.wildcard(Path.join(tests, "support/**/*.ex")),
      return_diagnostics: true
    )

    helper = Path.join(tests, "test_helper.exs")
    File.exists?(helper) and Code.require_file(helper)
  end

  @doc "Whether a file's text shows that it removes files, starts programs or opens connections."
  @spec reaches_out?(Path.t()) :: boolean()
  def reaches_out?(file),
    do:
      File.read!(file) =~
        ~r/File\.rm|System\.(cmd|shell)|:os\.cmd|Port\.open|:httpc|:gen_tcp|:gen_udp|:ssl\./

  @doc "The test modules of a file. One that reaches out, or needs a missing dependency, has none."
  @spec load_tests(Path.t()) :: [module()]
  def load_tests(file) do
    {modules, _warnings} =
      Code.with_diagnostics(fn ->
        if reaches_out?(file), do: [], else: Code.require_file(file) || []
      end)

    for {module, _binary} <- modules, function_exported?(module, :__ex_unit__, 0), do: module
  rescue
    error ->
      IO.puts(:stderr, "skipping #{file}: #{Exception.message(error)}")
      []
  end
end
