# Faults in code as it is written today: few specs, and no `$`.
defmodule Loose.Account do
  defstruct [:id, :email, balance: 0, tags: []]

  @type t :: %__MODULE__{id: integer(), email: String.t() | nil, balance: integer(), tags: [atom()]}

  @spec domain(t()) :: String.t()
  def domain(account), do: account.email |> String.split("@") |> List.last() # warning[unhandled-value]: nil

  @spec halve(t()) :: t()
  def halve(account), do: %{account | balance: account.balance / 2} # warning[bad-field]: float()

  @spec tag(t(), String.t()) :: t()
  def tag(account, name), do: %{account | tags: [name | account.tags]} # warning[bad-field]

  def put_typo(%__MODULE__{} = account), do: %{account | balanse: 0} # error[missing-key]: did you mean :balance
  def bracket(%__MODULE__{} = account), do: account[:id] # error[missing-implementation]: Access
  def pattern_typo(%__MODULE__{} = account), do: Map.fetch!(account, :mail) # error[missing-key]
  def as_enumerable(%__MODULE__{} = account), do: Enum.map(account, & &1) # error[missing-implementation]

  @spec find([t()], integer()) :: t() | nil
  def find(accounts, id), do: Enum.find(accounts, &(&1.id == id))

  @spec load([t()], integer()) :: {:ok, t()} | {:error, :not_found}
  def load(accounts, id) do
    case find(accounts, id) do
      nil -> :error # warning[bad-return]: :error
      account -> {:ok, account}
    end
  end
end

defmodule Loose.Nils do
  alias Loose.Account

  def dotted(accounts), do: Account.find(accounts, 1).balance # warning[unhandled-value]: nil
  def found(names), do: names |> Enum.find(&(&1 != "")) |> String.upcase() # warning[unhandled-value]: nil
  def index(names), do: Enum.find_index(names, &(&1 == "a")) + 1 # warning[unhandled-value]: nil
  def captured(text), do: ~r/a(b)/ |> Regex.run(text) |> List.last() # warning[unhandled-value]: nil
  def registered, do: send(Process.whereis(:name), :hello) # warning[unhandled-value]: nil
  def concatenated, do: "https://" <> System.get_env("HOST") # warning[unhandled-value]: nil
  def host(url), do: String.downcase(URI.parse(url).host) # warning[unhandled-value]: nil

  def no_else(n) do
    bonus = if n > 10, do: 5
    n + bonus # warning[unhandled-value]: nil
  end

  def default_nil(prefix \\ nil), do: String.length(prefix) # error[bad-argument]: nil

  @spec first_word([String.t()]) :: String.t()
  def first_word(words), do: List.first(words) # warning[bad-return]: nil

  @spec timeout([{:timeout, integer()}]) :: integer()
  def timeout(opts), do: opts[:timeout] * 1000 # warning[unhandled-value]: nil

  @spec price(%{optional(String.t()) => integer()}, String.t()) :: integer()
  def price(prices, name), do: prices[name] * 2 # warning[unhandled-value]: nil

  def table(key), do: Map.get(%{a: 1, b: 2}, key) + 1 # warning[unhandled-value]: nil
  def misspelt_option, do: [size: 1][:sise] + 1 # error[bad-argument]: nil

  defp rate(:gold), do: 0.2
  defp rate(:silver), do: 0.1
  defp rate(_), do: nil
  def discounted(price, tier), do: price * rate(tier) # warning[unhandled-value]: nil

  def mapped(ns) do
    ns
    |> Enum.map(fn n -> if n > 0, do: n end)
    |> Enum.sum() # warning[unhandled-value]: nil
  end

  def and_false(flag, name), do: String.upcase(flag > 0 && name) # warning[unhandled-value]: false
end

defmodule Loose.Results do
  def not_unwrapped(path), do: path |> File.read() |> String.trim() # error[bad-argument]
  def fetched(map), do: Map.fetch(map, :n) + 1 # error[bad-argument]
  def date(text), do: Date.from_iso8601(text).year # error[missing-key]

  def unwrapped_twice(path) do
    {:ok, text} = File.read!(path) # error[bad-match]
    text
  end

  def wrong_size(text) do
    {:ok, time} = DateTime.from_iso8601(text) # error[bad-match]
    time
  end

  def no_error_clause(path) do
    case File.read(path) do # warning[missing-clause]: {:error
      {:ok, text} -> text
      {:error, :enoent} -> ""
    end
  end

  def wrong_error(map) do
    case Map.fetch(map, :a) do # warning[missing-clause]: :error
      {:ok, value} -> value
      {:error, _} -> nil # warning[dead-clause]
    end
  end

  defp validate(n) when n < 0, do: {:error, :negative}
  defp validate(n) when n > 99, do: {:error, :too_large, n}
  defp validate(n), do: {:ok, n}

  def partial_else(n) do
    with {:ok, n} <- validate(n) do
      n
    else
      {:error, reason} -> reason # warning[missing-clause]: :too_large
    end
  end

  defp render({:ok, n}), do: "#{n}"
  defp render({:error, reason}), do: "#{reason}"
  def rendered(n), do: render(validate(n)) # warning[unhandled-value]: :too_large

  def with_never(path) do
    with {:ok, _} <- File.mkdir_p(path), do: :made # warning[dead-clause]
  end

  def misspelt_tag(n) do
    case validate(n) do
      {:okay, n} -> n # warning[dead-clause]
      _ -> 0
    end
  end

  @spec done?(:pending | :done) :: boolean()
  def done?(status), do: status == :dnoe # warning[dead-clause]: did you mean :done

  @spec admin?(%{role: atom()}) :: boolean()
  def admin?(user), do: user.role == "admin" # warning[dead-clause]

  def no_base_case([n | rest]), do: n + no_base_case(rest) # warning[missing-clause]: []

  @spec headers(String.t()) :: [String.t()]
  def headers(text), do: String.split(text)

  def first_header(text) do
    case headers(text) do # warning[missing-clause]: []
      [first | _] -> first
    end
  end

  def shadowed(_), do: :any
  def shadowed(0), do: :zero # warning[dead-clause]

  def each_for_map(ns), do: ns |> Enum.each(&(&1 + 1)) |> Enum.sum() # error[missing-implementation]
  def printed(text), do: text |> IO.puts() |> String.length() # error[bad-argument]
  def popped(map), do: map |> Map.pop(:a) |> Map.put(:b, 1) # error[bad-argument]
  def split(ns), do: ns |> Enum.split_with(&(&1 > 0)) |> length() # error[bad-argument]

  @spec total([integer()]) :: integer()
  def total(ns), do: for(n <- ns, do: n) # warning[bad-return]

  @spec valid?(String.t()) :: boolean()
  def valid?(text), do: Regex.run(~r/a/, text) && true # warning[bad-return]: nil

  @spec save(String.t()) :: :ok
  def save(path), do: File.write(path, "") # warning[bad-return]: {:error

  @spec level(integer()) :: :low | :high
  def level(n) do
    cond do
      n < 10 -> :low
      n < 20 -> :medium # warning[bad-return]: :medium
      true -> :high
    end
  end
end

defmodule Loose.Kinds do
  def charlist, do: String.upcase(:erlang.system_info(:otp_release) ++ ~c"x") # error[bad-argument]
  def command, do: "uname" |> String.to_charlist() |> :os.cmd() |> String.trim() # error[bad-argument]
  def binary_for_charlist, do: :os.cmd("uname") # warning[bad-argument]
  def iodata(name), do: String.length(["Hello ", name]) # error[bad-argument]
  def number_concatenated(items), do: "count: " <> length(items) # error[bad-argument]
  def lists_concatenated(a), do: Enum.reverse(a) <> "x" # error[bad-argument]
  def strings_appended(a), do: String.trim(a) ++ ["x"] # error[bad-argument]
  def string_length(a), do: length(String.trim(a)) # error[bad-argument]
  def float_index(items), do: Enum.at(items, length(items) / 2) # error[bad-argument]: float()
  def float_remainder(n), do: rem(:math.pow(n, 2), 7) # error[bad-argument]: float()
  def integer_rounded(items), do: Float.round(length(items) * 100, 2) # error[bad-argument]
  def slept(n), do: Process.sleep(n * 1.5) # error[bad-argument]: float()
  def keyword_dotted(n), do: Keyword.put([], :size, n).size # error[missing-key]
  def map_as_keyword, do: Keyword.get(%{size: 1}, :size) # error[bad-argument]
  def string_key, do: Keyword.get([size: 1], "size") # error[bad-argument]
  def list_indexed(text), do: String.split(text)[0] # error[bad-argument]
  def mapped_map(map), do: map |> Enum.map(fn {k, v} -> {k, v} end) |> Map.get(:a) # error[bad-argument]
  def stream_length(ns), do: ns |> Stream.map(& &1) |> length() # error[bad-argument]
  def range_head, do: hd(1..3) # error[bad-argument]
  def tuple_enumerated(a), do: Enum.map({a, a}, & &1) # error[missing-implementation]
  def string_enumerated(a), do: a |> String.trim() |> Enum.reverse() # error[missing-implementation]
  def pairs_as_values, do: Enum.map(%{a: 1}, fn n -> n + 1 end) # error[bad-argument]
  def index_first(names), do: for({i, _} <- Enum.with_index(String.split(names)), do: i + 1) # error[bad-argument]
  def reduce_swapped(text), do: Enum.reduce(String.split(text), %{}, fn acc, w -> Map.put(acc, w, 1) end) # error[bad-argument]
  def not_pairs(text), do: text |> String.split() |> Enum.into(%{}) # warning[unhandled-value]
  def flat_not_list(ns), do: Enum.flat_map(ns, fn n -> n + 1 end) # warning[bad-return]
  def date_for_time, do: DateTime.add(Date.utc_today(), 1) # warning[bad-argument]
  def nil_and(map), do: Map.get(%{a: 1}, map) and true # error[bad-argument]
  def undefined(text), do: String.trimm(text) # error[undefined-function]: did you mean String.trim/1
  def wrong_arity(text), do: String.replace(text, "a") # error[undefined-function]

  def lambda_arity do
    add = fn a, b -> a + b end
    add.(1) # error[bad-call]
  end

  def lambda_clause do
    size = fn %{} = map -> map_size(map) end # error[missing-clause]: :none
    size.(:none)
  end

  def float_timeout(ms) do
    receive do # error[bad-argument]: float()
      message -> message
    after
      ms / 2 -> nil
    end
  end

  def computed_key(name), do: %{%{size: 1} | String.trim(name) => 2} # error[missing-key]

  def exception_interpolated(f) do
    f.()
  rescue
    error in ArgumentError -> "failed: #{error}" # error[missing-implementation]
  end

  def exception_field(f) do
    f.()
  rescue
    error in ArgumentError -> error.reason # error[missing-key]
  end

  def awaited, do: Task.async(fn -> {:ok, 1} end) |> Task.await() |> Kernel.+(1) # error[bad-argument]
  def not_awaited, do: Task.async(fn -> 1 end) + 1 # error[bad-argument]

  defp area(%{width: w, height: h}), do: w * h
  def missing_key, do: area(%{width: 1}) # error[bad-argument]
  def string_keys, do: area(%{"width" => 1, "height" => 2}) # error[bad-argument]
  def string_values, do: area(%{width: "1", height: 2}) # error[bad-argument]

  defp repeat(text, n) when is_binary(text) and is_integer(n), do: String.duplicate(text, n)
  def swapped, do: repeat(3, "a") # error[bad-argument]

  defp names([]), do: []
  defp names([%{name: name} | rest]), do: [name | names(rest)]
  def one_for_many, do: names(%{name: "a"}) # error[bad-argument]

  defp deep3(x), do: x + 1
  defp deep2(x), do: deep3(x)
  defp deep1(x), do: deep2(x)
  def deep, do: deep1("1") # error[bad-argument]

  @spec improper(integer(), integer()) :: [integer()]
  def improper(a, b), do: [a | b] # warning[bad-return]

  @spec nested([integer()], integer()) :: [integer()]
  def nested(ns, n), do: [ns | [n]] # warning[bad-return]

  @spec connect(port: integer(), host: String.t()) :: :ok
  def connect(_opts), do: :ok
  def misspelt_option, do: connect(prot: 1) # warning[bad-argument]
end
