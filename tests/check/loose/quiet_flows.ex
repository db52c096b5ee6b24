# Correct code whose safety rests on control flow, on macros or on the libraries' finer points.
defmodule Flows.User do
  @enforce_keys [:id]
  defstruct [:id, :email, :manager, role: :member, scores: [], meta: %{}]

  @type role :: :member | :admin
  @type t :: %__MODULE__{
          id: pos_integer(),
          email: String.t() | nil,
          manager: t() | nil,
          role: role(),
          scores: [integer()],
          meta: %{optional(atom()) => String.t()}
        }

  defguard is_admin(user) when is_struct(user, __MODULE__) and user.role == :admin

  @spec new(keyword()) :: t()
  def new(fields), do: struct!(__MODULE__, fields)

  @spec email?(t()) :: boolean()
  def email?(%__MODULE__{email: email}), do: is_binary(email)

  @spec present?(term()) :: boolean()
  def present?(value), do: value not in [nil, ""]
end

defmodule Flows do
  require Logger
  require Integer
  require Record
  import Flows.User, only: [is_admin: 1]
  alias Flows.User

  Record.defrecordp(:point, x: 0, y: 0)

  @levels [:debug, :info, :error]
  @ranks %{debug: 0, info: 1, error: 2}
  @defaults [size: 10, name: "page"]
  @prefix nil

  @spec domain(User.t()) :: String.t()
  def domain(user), do: if(User.email?(user), do: user.email |> String.split("@") |> List.last(), else: "")

  @spec shout(User.t()) :: String.t()
  def shout(user), do: if(User.present?(user.email), do: String.upcase(user.email), else: "")

  @spec emails([User.t()]) :: [String.t()]
  def emails(users), do: users |> Enum.filter(& &1.email) |> Enum.map(&String.downcase(&1.email))

  @spec rejected([User.t()]) :: [String.t()]
  def rejected(users), do: users |> Enum.reject(&is_nil(&1.email)) |> Enum.map(& &1.email)

  @spec by_predicate([User.t()]) :: [String.t()]
  def by_predicate(users), do: users |> Enum.filter(&User.email?/1) |> Enum.map(& &1.email)

  @spec generated([User.t()]) :: [String.t()]
  def generated(users), do: for(%User{email: email} when is_binary(email) <- users, do: email)

  @spec wrapped([User.t()]) :: [String.t()]
  def wrapped(users), do: Enum.flat_map(users, &List.wrap(&1.email))

  @spec subtracted([User.t()]) :: [String.t()]
  def subtracted(users), do: Enum.uniq(Enum.map(users, & &1.email)) -- [nil]

  @spec all_present([User.t()]) :: [String.t()]
  def all_present(users) do
    emails = Enum.map(users, & &1.email)
    if Enum.all?(emails, &is_binary/1), do: emails, else: []
  end

  @spec none_missing([User.t()]) :: [String.t()]
  def none_missing(users) do
    emails = Enum.map(users, & &1.email)
    if nil in emails, do: [], else: emails
  end

  @spec validated(User.t()) :: String.t()
  def validated(user) do
    ensure_email!(user)
    String.upcase(user.email)
  end

  defp ensure_email!(%User{email: nil}), do: raise(ArgumentError, "no email")
  defp ensure_email!(_), do: :ok

  @spec checked(User.t()) :: {:ok, String.t()} | {:error, :no_email}
  def checked(user) do
    with :ok <- check_email(user.email), do: {:ok, String.upcase(user.email)}
  end

  defp check_email(nil), do: {:error, :no_email}
  defp check_email(_), do: :ok

  @spec manager_id(User.t()) :: pos_integer() | nil
  def manager_id(user), do: user.manager && user.manager.id

  @spec matched(User.t()) :: String.t()
  def matched(user), do: if(match?(%{email: nil}, user), do: "", else: user.email)

  @spec paired(User.t(), User.t()) :: String.t()
  def paired(a, b) do
    case {a.email, b.email} do
      {nil, nil} -> ""
      {nil, second} -> second
      {first, nil} -> first
      {first, second} -> first <> second
    end
  end

  @spec either(String.t() | nil, String.t() | nil) :: String.t()
  def either(nil, nil), do: ""
  def either(nil, second), do: second
  def either(first, _), do: first

  @spec one_or_other(String.t() | nil, String.t() | nil) :: String.t()
  def one_or_other(a, b), do: if(a || b, do: String.trim(a || b), else: "")

  @spec filled(User.t()) :: String.t()
  def filled(user) do
    user = if user.email, do: user, else: %{user | email: "none"}
    String.upcase(user.email)
  end

  @spec greeting(User.t()) :: String.t()
  def greeting(user) when is_admin(user), do: "Hello, admin"
  def greeting(%User{role: :member}), do: "Hello"

  @spec parity(integer()) :: :even | :odd
  def parity(n) when Integer.is_even(n), do: :even
  def parity(n) when Integer.is_odd(n), do: :odd

  @spec meta(User.t()) :: String.t()
  def meta(user), do: user.meta |> Map.put_new(:lang, "en") |> Map.get(:lang) |> String.upcase()

  @spec updated(User.t()) :: User.t()
  def updated(user), do: put_in(user.meta[:lang], "en")

  @spec scored(User.t()) :: User.t()
  def scored(user), do: update_in(user.scores, &[1 | &1])

  @spec best(User.t()) :: integer()
  def best(user), do: if(user.scores == [], do: 0, else: List.first(user.scores))

  @spec best_by_length(User.t()) :: integer()
  def best_by_length(user), do: if(length(user.scores) > 0, do: List.first(user.scores), else: 0)

  @spec keyed(%{optional(String.t()) => integer()}, String.t()) :: integer()
  def keyed(counts, key), do: if(Map.has_key?(counts, key), do: counts[key] + 1, else: 0)

  @spec keyed_by_guard(%{optional(String.t()) => integer()}, String.t()) :: integer()
  def keyed_by_guard(counts, key) when is_map_key(counts, key), do: Map.get(counts, key)
  def keyed_by_guard(_, _), do: 0

  @spec own_keys(%{optional(String.t()) => integer()}) :: [integer()]
  def own_keys(counts), do: for(key <- Map.keys(counts), do: counts[key] + 1)

  @spec rank(:debug | :info | :error) :: integer()
  def rank(level), do: @ranks[level]

  def ranks, do: Enum.map(@levels, &(@ranks[&1] + 1))
  def merged(opts), do: Keyword.merge(@defaults, opts)[:size] + 1
  def validated_options(opts), do: Keyword.validate!(opts, @defaults)[:size] + 1
  def prefixed(text), do: if(@prefix, do: String.trim(@prefix) <> text, else: text)
  def origin, do: point(point(x: 1), :x) + 1

  @spec with_default(size: integer()) :: integer()
  def with_default(opts), do: Keyword.put_new(opts, :size, 1)[:size] + (opts[:size] || 0)

  @spec has_option(size: integer()) :: integer()
  def has_option(opts), do: if(Keyword.has_key?(opts, :size), do: opts[:size], else: 0)

  @spec logged(integer()) :: integer()
  def logged(n) do
    Logger.info("got #{n}")
    n |> tap(&Logger.debug("#{&1}")) |> then(&(&1 + 1))
  end

  @spec tried(String.t()) :: integer() | :error
  def tried(text) do
    String.to_integer(text)
  rescue
    ArgumentError -> :error
  else
    n when n >= 0 -> n
    _ -> :error
  after
    :cleaned
  end

  @spec summed([String.t()]) :: {:ok, integer()} | {:error, String.t()}
  def summed(cells) do
    Enum.reduce_while(cells, {:ok, 0}, fn cell, {:ok, sum} ->
      case Integer.parse(cell) do
        {n, ""} -> {:cont, {:ok, sum + n}}
        _ -> {:halt, {:error, cell}}
      end
    end)
  end

  @spec partitioned([{:ok, integer()} | {:error, atom()}]) :: {integer(), [atom()]}
  def partitioned(results) do
    {good, bad} = Enum.split_with(results, &match?({:ok, _}, &1))
    {good |> Enum.map(&elem(&1, 1)) |> Enum.sum(), Enum.map(bad, fn {:error, reason} -> reason end)}
  end

  @spec grouped([{:ok, integer()} | {:error, atom()}]) :: [integer()]
  def grouped(results), do: Keyword.get_values(results, :ok)

  @spec mean([number(), ...]) :: float()
  def mean(ns), do: Enum.sum(ns) / length(ns)

  @spec rounded(float()) :: non_neg_integer()
  def rounded(x), do: x |> abs() |> Kernel.*(100) |> round()

  @spec power(integer()) :: integer()
  def power(n), do: 2 ** n

  @spec clamp(integer(), timeout()) :: integer()
  def clamp(n, limit), do: min(n, limit)

  @spec wait(timeout()) :: non_neg_integer()
  def wait(timeout), do: if(timeout == :infinity, do: 0, else: timeout * 2)

  @spec first_match(String.t()) :: String.t()
  def first_match(text), do: if(text =~ ~r/\d+/, do: hd(Regex.run(~r/\d+/, text)), else: "")

  @spec found([integer()]) :: integer()
  def found(ns), do: if(Enum.any?(ns, &(&1 > 0)), do: Enum.find(ns, &(&1 > 0)), else: 0)

  @spec last_seen([String.t(), ...]) :: String.t()
  def last_seen(words), do: Enum.reduce(words, nil, fn word, _ -> word end)

  @spec mapped([String.t(), ...]) :: String.t()
  def mapped(words), do: words |> Enum.map(&String.trim/1) |> List.first()

  @spec sorted([String.t(), ...]) :: String.t()
  def sorted(words), do: words |> Enum.sort_by(&byte_size/1) |> List.last()

  @spec shape(%{kind: :circle, r: float()} | %{kind: :square, side: float()}) :: float()
  def shape(%{kind: kind} = shape), do: if(kind == :circle, do: shape.r, else: shape.side)

  @spec tagged({:text, String.t()} | {:number, integer()}) :: integer()
  def tagged({tag, value}) do
    case tag do
      :text -> byte_size(value)
      :number -> value
    end
  end

  @spec id(integer() | String.t()) :: String.t()
  def id(id) do
    id = if is_integer(id), do: Integer.to_string(id), else: id
    "#" <> id
  end

  @spec compared(Date.t(), Date.t()) :: boolean()
  def compared(a, b), do: Date.compare(a, b) in [:lt, :eq]

  @spec streamed(Enumerable.t()) :: [integer()]
  def streamed(items), do: items |> Task.async_stream(&(&1 + 1)) |> Enum.map(fn {:ok, n} -> n end)

  @spec loop(integer()) :: no_return()
  def loop(n) do
    receive do
      {:add, k} -> loop(n + k)
      :stop -> exit(:normal)
    end
  end

  def walk(<<>>, count), do: count
  def walk(<<_::utf8, rest::binary>>, count), do: walk(rest, count + 1)

  def accumulated(rows) do
    totals = Enum.reduce(rows, %{sum: 0}, fn row, totals -> Map.put(totals, :last, row) end)
    if rows != [], do: totals.last, else: totals.sum
  end

  def maybe_put(id) do
    params = if id, do: %{id: id}, else: %{}
    params[:id] || Map.get(params, :id, 0)
  end
end

defmodule Loose.StoppedFold do
  @type step(acc) :: (term(), acc -> {:cont, acc} | {:halt, acc})

  @spec fold(list(), acc, step(acc)) :: acc when acc: term()
  def fold(items, acc, step), do: Enum.reduce_while(items, acc, step)

  def first_negative(items) do
    fold(items, :searching, fn item, :searching ->
      if item < 0, do: {:halt, {:found, item}}, else: {:cont, :searching}
    end)
  end
end
