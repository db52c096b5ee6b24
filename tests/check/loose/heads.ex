# Clauses that nothing can match, and choices of callee.
defmodule Heads.Impossible do
  defstruct [:x, :y]

  def repeated(a = b, a = :one, b = :two), do: {a, b} # warning[dead-clause]: no value suits
  def aliased({x, _} = {y, _}, x = :one, y = :two), do: {x, y} # warning[dead-clause]: no value suits
  def segments(<<x::float, x>>), do: x # warning[dead-clause]: no value suits
  def size(<<x::float, _::size(x)>>), do: x # warning[dead-clause]: no value suits
  def guard(x) when is_pid(x) and is_atom(x), do: x # warning[dead-clause]: its guard never holds
  def field(%__MODULE__{} = point) when point.z, do: point # warning[dead-clause]: does not have

  def same(x, x), do: x
  def sized(<<size, data::binary-size(size), size>>), do: data

  def struct_name(%name{}), do: name.() # error[bad-call]
  def any_tag(%{__struct__: name}), do: String.to_existing_atom(name)

  def rescued(fun) do
    fun.()
  rescue
    ArgumentError -> :argument
    URI -> :uri # warning[dead-clause]: no exception
  end

  def traced(fun) do
    fun.()
  rescue
    _ -> __STACKTRACE__ |> hd() |> Map.keys() # error[bad-argument]
  end

  def twice_anything(value) do
    case value do
      anything -> anything
      _ -> nil # warning[dead-clause]
    end
  end
end

defmodule Heads.Spelling do
  @spec label(:active | :archived | {:pending, integer()}) :: String.t()
  def label(:actve), do: "Active" # warning[dead-clause]: did you mean :active
  def label({:pendign, _}), do: "Pending" # warning[dead-clause]: did you mean :pending
  def label(:deleted), do: "Deleted"
  def label(_), do: "Other"

  @spec unit(:second) :: :second
  def unit(:second), do: :second
  def unit(:seconds), do: :second

  @spec initial(String.t()) :: byte()
  def initial(<<first, _::binary>>), do: first # warning[missing-clause]: ""

  @spec after_prefix(String.t()) :: String.t()
  def after_prefix("id-" <> rest), do: rest
end

defmodule Heads.Choices do
  def module(flag) do
    module = if flag, do: Atom, else: GenServer
    module.to_string(:name) # warning[undefined-function]: GenServer.to_string/1
  end

  def capture(flag) do
    parse = if flag, do: &String.to_integer/1, else: &List.to_integer/1 # warning[bad-argument]
    parse.("12")
  end

  def chosen_together(flag) do
    module = if flag, do: String, else: List
    module.to_integer(if flag, do: "12", else: ~c"12")
  end

  def info(module), do: module.__info__(:funtions) # error[bad-argument]: did you mean :functions

  def key(flag), do: %{%{left: 0} | if(flag, do: :left, else: :right) => 1} # warning[missing-key]: :right

  def pair(text) do
    case :binary.split(text, "=") do # warning[missing-clause]: [binary()]
      [key, value] -> {key, value}
      [_, _, _] -> :never # warning[dead-clause]
    end
  end

  def maybe_length(user), do: String.length(user && user.name) # warning[unhandled-value]: nil

  def improper(first) when is_binary(first), do: Enum.join(["a" | first]) # error[bad-argument]

  @spec options([{:mode, :fast} | {:depth, integer()}]) :: :fast
  def options(given), do: Enum.into(given, %{depth: 1}).mode # warning[missing-key]: :mode
end
