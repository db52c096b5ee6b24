defmodule Abstract.Stack do
  @opaque t :: %__MODULE__{items: [integer()]}
  defstruct items: []

  @spec new() :: t()
  def new, do: %__MODULE__{}

  @spec push(t(), integer()) :: t()
  def push(%__MODULE__{items: items}, item), do: %__MODULE__{items: [item | items]}

  @spec parse(binary()) :: {:ok, t()} | :error
  def parse(""), do: :error
  def parse(_), do: {:ok, new()}
end

defmodule Abstract.Id do
  @opaque t :: integer()

  @spec new() :: t()
  def new, do: System.unique_integer()

  @spec text(t()) :: binary()
  def text(id), do: Integer.to_string(id)
end

defmodule Abstract.Opaque do
  alias Abstract.{Id, Stack}

  @known MapSet.new([:a])

  def used, do: Stack.new() |> Stack.push(1)
  def named, do: match?(%Stack{}, Stack.new())
  def read, do: Stack.new().items # warning[opaque-violation]
  def forged(items), do: Stack.push(%Stack{items: items}, 1) # warning[opaque-violation]
  def constant(x), do: MapSet.member?(@known, x)
  def compared, do: Id.new() == Id.new()
  def counted, do: Id.new() + 1 # warning[opaque-violation]

  def matched(text) do
    {:ok, %Stack{items: items}} = Stack.parse(text) # warning[opaque-violation]
    items
  end

  @spec declared(Stack.t()) :: [integer()]
  def declared(stack), do: stack.items # warning[opaque-violation]
end

defmodule Abstract.Ticket do
  @opaque t :: %{number: integer()}

  # $ integer() -> t()
  def new(number), do: %{number: number}
end

defmodule Abstract.Forger do
  # $ integer() -> Abstract.Ticket.t()
  def issued(number), do: Abstract.Ticket.new(number)

  # $ integer() -> Abstract.Ticket.t()
  def forged(number), do: %{number: number} # warning[opaque-violation]

  # $ Abstract.Ticket.t() -> integer()
  def opened(%{number: number}), do: number # warning[opaque-violation]
end
