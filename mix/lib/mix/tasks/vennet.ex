defmodule Mix.Tasks.Vennet do
  @shortdoc "Checks the project's types with vennet"

  @moduledoc """
  Compiles the project and runs vennet on it.

      mix vennet [OPTION...]
      mix vennet infer [OPTION...] [Module.function/arity]
      mix vennet explain CODE
      mix vennet import-dialyxir

  The options are vennet's own (`mix vennet --help`), and so is the exit status: 0 for nothing to report,
  1 for reports, 2 if the job could not be done.

  The binary is the one that the `VENNET` environment variable names, or else the one built in this
  dependency's folder, or else the `vennet` on the `PATH`.
  """

  use Mix.Task

  @analysing_commands ~w(check infer)
  @other_commands ~w(explain import-dialyxir generate --version)
  @failed 2

  @impl Mix.Task
  @spec run([String.t()]) :: :ok
  def run([command | _] = arguments) when command in @other_commands do
    start(find_binary(), arguments, [])
  end

  # These would outlive Mix: Ctrl-C does not reach the programs that the VM starts.
  def run([command | _]) when command in ~w(lsp repl) do
    fail("run `#{find_binary()} #{command}` without Mix")
  end

  def run([command | options]) when command in @analysing_commands do
    binary = find_binary()
    Mix.Project.get!()
    if "--watch" in options, do: fail("run `#{binary} check --watch` without Mix")
    if Enum.all?(~w(--no-compile --help -h), &(&1 not in options)), do: compile()

    start(binary, [command, "--no-compile" | options],
      MIX_ENV: Mix.env(),
      MIX_TARGET: Mix.target(),
      MIX_BUILD_PATH: Mix.Project.build_path()
    )
  end

  def run(options), do: run(["check" | options])

  # Standard output is for the reports alone, which may be JSON.
  @spec compile() :: true
  defp compile do
    leader = Process.group_leader()
    # vennet:ignore unhandled-value the VM always has this process
    Process.group_leader(self(), Process.whereis(:standard_error))
    result = Mix.Task.run("compile", ["--return-errors"])
    if match?({:error, _diagnostics}, result), do: fail("the project does not compile")
    Process.group_leader(self(), leader)
  end

  @spec find_binary() :: String.t()
  defp find_binary do
    checkout = Path.expand("../../../..", __DIR__)

    case System.get_env("VENNET", "") do
      "" ->
        System.find_executable(Path.join(checkout, "build/vennet")) ||
          System.find_executable("vennet") ||
          fail("""
          the vennet binary is not on the PATH. Build it from this dependency:

              make -C #{Path.relative_to_cwd(checkout)}

          or set VENNET to the path of one that is installed.\
          """)

      path ->
        System.find_executable(Path.expand(path)) || System.find_executable(path) ||
          fail("VENNET is set to #{path}, which is not a program")
    end
  end

  # With :nouse_stdio, vennet writes straight to our terminal, in colour if it has any.
  @spec start(String.t(), [String.t()], keyword(String.Chars.t())) :: :ok
  defp start(binary, arguments, environment) do
    env = for {name, value} <- environment, do: {to_charlist(name), to_charlist(value)}
    options = [:nouse_stdio, :exit_status, args: arguments, env: env]
    port = Port.open({:spawn_executable, binary}, options)

    receive do
      {^port, {:exit_status, 0}} -> :ok
      {^port, {:exit_status, status}} -> exit({:shutdown, status})
    end
  end

  @spec fail(String.t()) :: no_return()
  defp fail(message), do: Mix.raise("vennet: " <> message, exit_status: @failed)
end
