defmodule Messages.Order do
  defstruct [:id, :note, total: 0]
  @type t :: %__MODULE__{id: integer(), note: String.t() | nil, total: integer()}
  @type status :: :paid | :shipped | :returned

  @spec label(status()) :: String.t()
  def label(:paid), do: "Paid"
  def label(:shipped), do: "Shipped"

  @spec halve(t()) :: t()
  def halve(order), do: %{order | total: order.total / 2}

  @spec note(t()) :: String.t()
  def note(order), do: order.note

  def total(%__MODULE__{} = order), do: order.totl
end

defmodule Messages do
  def port do
    raw = System.get_env("PORT")
    String.to_integer(raw)
  end

  def fetched(id), do: Map.fetch([id], :id)
  def caption(id), do: "#{%Messages.Order{id: id}}"
  def trimmed(text), do: String.trimm(text)

  def read(path) do
    {:ok, text} = File.read!(path)
    text
  end

  def parsed(text) do
    case Integer.parse(text) do
      {:ok, size} -> size
      _ -> 0
    end
  end

  def called do
    add = fn a, b -> a + b end
    add.(1)
  end

  # $ (boolean(), boolean()) -> integer()
  def grid(true, _), do: 1
  def grid(_, true), do: 2

  # $ [a] -> a
  def first(list), do: list

  # $ integer() -> intger()
  def misspelt(n), do: n
end

defmodule Messages.Server do
  use GenServer

  def start_link, do: GenServer.start_link(__MODULE__, [], name: __MODULE__)
  def reset, do: GenServer.cast(__MODULE__, :rest)
  def init(_), do: {:ok, 0}
  def handle_cast(:reset, _), do: {:noreply, 0}
end
