# Compiles loose Elixir files for vennet.
#
#     elixir compile_loose.exs FOLDER
#
# FOLDER/sources holds, separated by NUL, each file's own path and the path of the text to compile for it.
# The modules go to FOLDER/ebin.

[folder] = System.argv()

defmodule Vennet.Loose do
  @moduledoc false

  @definitions [:defmodule, :defprotocol, :defimpl]
  @directives [:alias, :require, :import]

  # Called from a stub inside the parallel compiler, which then sees the modules as the stub's.
  @spec compile(Path.t(), Path.t()) :: [{module(), binary()}]
  def compile(path, text_path) do
    quoted = Code.string_to_quoted!(File.read!(text_path), file: path, columns: true)

    quoted =
      if Version.match?(System.version(), "< 1.16.0"),
        do: Macro.prewalk(quoted, &quote_without_columns/1),
        else: quoted

    Code.compile_quoted(
      if(String.ends_with?(path, ".exs"), do: only_modules(quoted), else: quoted),
      path
    )
  end

  # Later compilers do this themselves. A macro's columns mean nothing on the line of its call.
  @spec quote_without_columns(Macro.t()) :: Macro.t()
  defp quote_without_columns({:quote, _, [_ | _]} = form) do
    Macro.prewalk(form, fn inner -> Macro.update_meta(inner, &Keyword.delete(&1, :column)) end)
  end

  defp quote_without_columns(form), do: form

  # Compiling a script runs it, so all but its modules is left out.
  @spec only_modules(Macro.t()) :: Macro.t()
  defp only_modules({:__block__, meta, forms}),
    do: {:__block__, meta, Enum.map(forms, &only_modules/1)}

  defp only_modules({name, _, [_ | _]} = form) when name in @definitions or name in @directives,
    do: form

  defp only_modules(_statement), do: nil

  @spec save(Path.t(), module(), binary()) :: :ok
  def save(folder, module, binary) do
    case File.write(Path.join([folder, "ebin", "#{module}.beam"]), binary, [:exclusive]) do
      :ok -> :ok
      {:error, :eexist} -> stop("#{inspect(module)} is defined twice; check those files apart")
      {:error, reason} -> stop("cannot save #{inspect(module)}: #{:file.format_error(reason)}")
    end
  end

  @spec stop(String.t()) :: no_return()
  defp stop(message) do
    IO.puts(message)
    System.halt(1)
  end
end

sources =
  folder
  |> Path.join("sources")
  |> File.read!()
  |> String.split(<<0>>, trim: true)
  |> Enum.chunk_every(2)

stubs =
  for {[path, text_path], index} <- Enum.with_index(sources) do
    stub = Path.join(folder, "#{index}.ex")

    File.write!(
      stub,
      Macro.to_string(quote(do: Vennet.Loose.compile(unquote(path), unquote(text_path))))
    )

    stub
  end

if Enum.any?(sources, fn [path, _] -> String.ends_with?(path, ".exs") end) and
     Code.ensure_loaded?(ExUnit) do
  ExUnit.start(autorun: false)
end

Code.put_compiler_option(:ignore_module_conflict, true)
Code.put_compiler_option(:docs, false)

if Version.match?(System.version(), ">= 1.18.0"),
  do: Code.put_compiler_option(:infer_signatures, false)

Kernel.ParallelCompiler.compile(stubs,
  each_module: fn _file, module, binary -> Vennet.Loose.save(folder, module, binary) end,
  # All is compiled by now. What follows is the compiler's own checking.
  each_cycle: fn -> System.halt(0) end
)

System.halt(1)
