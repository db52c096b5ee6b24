# Faults that specs, struct types and callbacks bring to light.
defmodule Specs.Item do
  defstruct [:sku, :price, state: :new, sold_at: nil]

  @type state :: :new | :listed | :sold
  @type t :: %__MODULE__{sku: String.t(), price: non_neg_integer(), state: state(), sold_at: DateTime.t() | nil}

  @spec badge(t()) :: String.t()
  def badge(%__MODULE__{state: :new}), do: "New" # warning[missing-clause]: :sold
  def badge(%__MODULE__{state: :listed}), do: "Listed"

  @spec sell(t()) :: t()
  def sell(item), do: %{item | state: :soled} # warning[bad-field]: did you mean :sold

  @spec put(t(), String.t()) :: t()
  def put(item, price), do: Map.put(item, :price, price) # warning[bad-return]

  @spec age(t()) :: integer()
  def age(item), do: DateTime.diff(DateTime.utc_now(), item.sold_at) # warning[unhandled-value]: nil

  @spec plain(String.t()) :: t()
  def plain(sku), do: %{sku: sku, price: 0, state: :new, sold_at: nil} # warning[bad-return]

  @spec wrapped(t()) :: t()
  def wrapped(item), do: {:ok, item} # warning[bad-return]

  @spec by_state(t()) :: integer()
  def by_state(item) do
    case item.state do # warning[missing-clause]: :sold
      :new -> 0
      :listed -> 1
    end
  end
end

defmodule Specs.Store do
  @callback fetch(String.t()) :: {:ok, binary()} | {:error, :missing}
end

defmodule Specs.Memory do
  @behaviour Specs.Store
  @impl true
  def fetch(key), do: Map.fetch(%{"a" => "b"}, key) # warning[bad-return]: :error
end

defmodule Specs do
  alias Specs.Item

  @type outcome :: {:ok, integer()} | {:error, :timeout | :closed}
  @type config :: %{host: String.t(), port: :inet.port_number()}
  @type tree :: :leaf | {:node, tree(), integer(), tree()}

  @spec attempt(integer()) :: outcome()
  def attempt(n), do: if(n > 0, do: {:ok, n}, else: {:error, :timeout})

  def reason_unhandled(n) do
    case attempt(n) do # warning[missing-clause]: :closed
      {:ok, n} -> n
      {:error, :timeout} -> 0
    end
  end

  @spec config(String.t()) :: config()
  def config(host), do: %{host: host} # warning[bad-return]

  @spec from_env() :: config()
  def from_env, do: %{host: "h", port: System.get_env("PORT", "80")} # warning[bad-return]

  @spec url(config()) :: String.t()
  def url(config), do: config.host <> ":" <> config.port # warning[bad-argument]

  @spec scheme(config()) :: String.t()
  def scheme(config), do: config.scheme # warning[missing-key]

  @spec sum(tree()) :: integer()
  def sum(:leaf), do: 0
  def sum({:node, left, n, right}), do: sum(left) + sum(n) + sum(right) # warning[bad-argument]

  @spec insert(tree(), integer()) :: tree()
  def insert(_, n), do: {:node, nil, n, nil} # warning[bad-return]

  @spec move(String.t(), pos_integer()) :: :ok
  def move(_sku, _count), do: :ok
  def swapped, do: move(3, "sku") # warning[bad-argument]
  def zero, do: move("sku", 0) # warning[bad-argument]: 0

  @spec id(integer() | String.t()) :: String.t()
  def id(id), do: "#" <> id # warning[unhandled-value]: integer()

  @spec tags(String.t() | [String.t()]) :: String.t()
  def tags(tags), do: Enum.join(tags, ",") # warning[missing-implementation]: binary()

  @spec wait(timeout()) :: integer()
  def wait(timeout), do: timeout + 100 # warning[unhandled-value]: :infinity

  @spec mean([integer()]) :: integer()
  def mean(ns), do: Enum.sum(ns) / length(ns) # warning[bad-return]: float()

  @spec ratio(integer(), integer()) :: float()
  def ratio(a, b), do: if(b == 0, do: 0, else: a / b) # warning[bad-return]: 0

  @spec total([Item.t()]) :: float()
  def total(items), do: items |> Enum.map(& &1.price) |> Enum.sum() # warning[bad-return]

  @spec skus([Item.t()]) :: [String.t()]
  def skus(items), do: Enum.map(items, & &1.price) # warning[bad-return]

  @spec index([Item.t()]) :: %{optional(String.t()) => Item.t()}
  def index(items), do: Enum.group_by(items, & &1.sku) # warning[bad-return]

  @spec pairs([Item.t()]) :: %{optional(String.t()) => integer()}
  def pairs(items), do: Enum.map(items, &{&1.sku, &1.price}) # warning[bad-return]

  @spec cheapest([Item.t()]) :: Item.t()
  def cheapest(items), do: Enum.min_by(items, & &1.price, fn -> nil end) # warning[bad-return]: nil

  @spec listed([Item.t()]) :: [Item.t()]
  def listed(items), do: Stream.filter(items, &(&1.state == :listed)) # warning[bad-return]

  @spec all([integer()]) :: [integer()]
  def all(ns), do: Enum.map(ns, &attempt/1) # warning[bad-return]

  @spec doubled(integer()) :: outcome()
  def doubled(n), do: {:ok, attempt(n)} # warning[bad-return]

  @spec notify([Item.t()]) :: :ok
  def notify(items), do: for(item <- items, do: IO.puts(item.sku)) # warning[bad-return]

  @spec maybe(boolean()) :: :ok
  def maybe(flag), do: if(flag, do: :ok) # warning[bad-return]: nil

  @spec text(String.t()) :: String.t()
  def text(name), do: ["Hello, ", name] # warning[bad-return]

  @spec formatted(float()) :: String.t()
  def formatted(x), do: :io_lib.format("~.2f", [x]) # warning[bad-return]

  @spec key(String.t()) :: atom()
  def key(name), do: String.downcase(name) # warning[bad-return]

  @spec sold?(Item.t()) :: boolean()
  def sold?(item), do: item.sold_at && item.state == :sold # warning[bad-return]: nil

  @spec order(Date.t(), Date.t()) :: integer()
  def order(a, b) do
    case Date.compare(a, b) do # warning[missing-clause]: :eq
      :lt -> -1
      :gt -> 1
    end
  end

  @spec transform([Item.t()], (Item.t() -> String.t())) :: [String.t()]
  def transform(items, fun), do: Enum.map(items, fun)
  def prices(items), do: transform(items, & &1.price) # warning[bad-return]
  def names(items), do: transform(items, & &1.name) # error[missing-key]

  @spec apply_to(integer(), (String.t() -> integer())) :: integer()
  def apply_to(n, fun), do: fun.(n) # warning[bad-argument]

  @spec callback((-> :ok) | nil) :: :ok
  def callback(fun), do: fun.() # warning[bad-call]: nil

  @spec bounds([integer(), ...]) :: {integer(), integer()}
  def bounds(ns), do: Enum.min_max(ns)

  def spread(ns) do
    {low, high, _} = bounds(ns) # warning[bad-match]
    high - low
  end

  @spec first([element]) :: element when element: var
  def first([element | _] = _list), do: element # warning[missing-clause]: []

  def first_text, do: String.length(first([1, 2])) # error[bad-argument]

  @spec waited() :: integer()
  def waited do
    receive do
      {:value, n} -> n
    after
      100 -> :timeout # warning[bad-return]: :timeout
    end
  end

  @spec halt(String.t()) :: no_return()
  def halt(reason), do: IO.puts(reason) # warning[bad-return]

  @spec members(MapSet.t(atom())) :: boolean()
  def members(set), do: MapSet.member?(set, :a)
  def list_for_set, do: members([:a]) # warning[bad-argument]

  @spec settings(%{optional(String.t()) => String.t()}) :: String.t()
  def settings(params), do: params.name # warning[missing-key]

  @spec lookup(%{optional(atom()) => integer()}) :: integer()
  def lookup(map), do: Map.fetch!(map, "size") # warning[missing-key]
end

defmodule Loose.Connection do
  defstruct [:state]

  @type t :: %__MODULE__{state: :idle | :open | :closing | :closed}

  @spec open(t()) :: t()
  def open(%__MODULE__{state: :idle} = connection), do: %{connection | state: :open}

  @spec label(t()) :: String.t()
  def label(%__MODULE__{state: :idle}), do: "idle" # warning[missing-clause]: :closed
  def label(%__MODULE__{state: :open}), do: "open"
  def label(%__MODULE__{state: :closing}), do: "closing"
end

# One cause, and so one report that lists the other places.
defmodule Loose.Causes do
  @spec totals() :: %{optional(:sum) => integer(), optional(:count) => integer()}
  def totals, do: Process.get(:totals)

  def mean do
    totals = totals()
    sum = totals.sum # warning[missing-key]: :sum
    sum / totals.count
  end

  defp bucket(name) when is_binary(name), do: name

  @spec get(String.t() | {atom(), String.t()}) :: String.t()
  def get(name), do: bucket(name) # warning[unhandled-value]
  @spec put(String.t() | {atom(), String.t()}) :: String.t()
  def put(name), do: bucket(name)
  @spec delete(String.t() | {atom(), String.t()}) :: String.t()
  def delete(name), do: bucket(name)
end
