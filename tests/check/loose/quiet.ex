# Correct code, in shapes that invite false alarms.
defmodule Loose.Quiet do
  @debug false
  @mode :fast
  @limits %{small: 1, large: 2}

  defstruct [:name, :parent, children: []]
  @type t :: %__MODULE__{name: String.t(), parent: t() | nil, children: [t()]}

  def asserted(path) do
    {:ok, text} = File.read(path)
    text
  end

  def asserted_by_lambda(paths), do: paths |> Enum.map(&File.read/1) |> Enum.map(fn {:ok, text} -> text end)

  def catch_all(map) do
    case Map.fetch(map, :a) do
      {:ok, value} -> value
      :error -> nil
      other -> raise "unexpected #{inspect(other)}"
    end
  end

  def configured(text), do: if(@debug, do: IO.inspect(text), else: text)

  def mode do
    case @mode do
      :fast -> 1
      :slow -> 2
    end
  end

  def compared, do: @mode == :slow

  @spec fail(String.t()) :: no_return()
  def fail(reason), do: raise(ArgumentError, reason)

  @spec improper(String.t()) :: iodata()
  def improper(name), do: ["Hello " | name]

  @spec previous(pos_integer()) :: pos_integer()
  def previous(n), do: if(n > 1, do: n - 1, else: 1)

  def options(opts, map), do: opts[:size] + Map.get(map, :more) + Keyword.get(opts, :most)
  def defaulted, do: String.to_integer(System.get_env("PORT") || "80")
  def defaulted_by_argument, do: String.to_integer(System.get_env("PORT", "80"))
  def raised, do: String.to_integer(System.get_env("PORT") || raise("no PORT"))
  def repeated, do: if(System.get_env("PORT"), do: String.to_integer(System.get_env("PORT")))
  def bound, do: if(port = System.get_env("PORT"), do: String.to_integer(port))
  def known_key(size) when size in [:small, :large], do: @limits[size] + 1
  def last_part(text), do: text |> String.split("/") |> List.last() |> String.upcase()
  def nth_part(text, n), do: text |> String.split("/") |> Enum.at(n) |> String.upcase()

  def guarded do
    port = System.get_env("PORT")
    unless port, do: raise("no PORT")
    String.to_integer(port)
  end

  def guarded_by_predicate do
    port = System.get_env("PORT")
    if blank?(port), do: 80, else: String.to_integer(port)
  end

  defp blank?(nil), do: true
  defp blank?(text), do: String.trim(text) == ""

  def guarded_by_list do
    port = System.get_env("PORT")
    if port in [nil, ""], do: 80, else: String.to_integer(port)
  end

  def guarded_by_cond(a) do
    port = System.get_env("PORT")

    cond do
      is_nil(port) and a -> 1
      is_nil(port) -> 2
      true -> String.to_integer(port)
    end
  end

  def correlated(flag) do
    name = if flag, do: "a"
    if flag, do: String.upcase(name), else: ""
  end

  def correlated_pair(n) do
    {kind, value} = if n > 0, do: {:number, n}, else: {:none, nil}
    if kind == :number, do: value + 1, else: 0
  end

  def rejected(names), do: names |> Enum.map(&System.get_env/1) |> Enum.reject(&is_nil/1) |> Enum.map(&String.trim/1)
  def generated(names), do: for(name <- names, value = System.get_env(name), do: String.trim(value))

  def running_maximum(ns) do
    Enum.reduce(ns, nil, fn
      n, nil -> n
      n, most -> max(n, most + 0)
    end)
  end

  def built_in_steps(name), do: %__MODULE__{} |> Map.put(:name, name) |> depth()

  @spec depth(t()) :: non_neg_integer()
  def depth(%{parent: nil}), do: 0
  def depth(node), do: 1 + depth(node.parent)

  @spec parent_name(t()) :: String.t()
  def parent_name(node), do: if(node.parent, do: node.parent.name, else: "")

  @spec discount(%{optional(:percent) => integer()}) :: integer()
  def discount(item), do: if(Map.has_key?(item, :percent), do: item.percent, else: 0)

  @spec accessed(%{optional(:percent) => integer()}) :: integer()
  def accessed(item), do: if(item[:percent], do: item.percent, else: 0)

  @spec first([String.t()]) :: String.t()
  def first([]), do: ""
  def first(words), do: List.first(words)

  @spec sizes([String.t()]) :: %{optional(String.t()) => integer()}
  def sizes(words), do: for(word <- words, into: %{}, do: {word, byte_size(word)})

  @spec number(String.t()) :: {:ok, integer()} | {:error, :invalid}
  def number(text) do
    with {n, ""} <- Integer.parse(text), true <- n > 0 do
      {:ok, n}
    else
      _ -> {:error, :invalid}
    end
  end

  @spec thrown([integer()]) :: integer() | nil
  def thrown(ns) do
    Enum.each(ns, fn n -> if n > 0, do: throw(n) end)
    nil
  catch
    n -> n
  end

  def expected_failure do
    String.to_integer(System.get_env("PORT"))
  rescue
    ArgumentError -> 80
  end

  def optional_module(text), do: if(Code.ensure_loaded?(Absent), do: Absent.run(text))
  def module_call(module), do: module.name()
end
