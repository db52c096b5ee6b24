defmodule Inference.Types do
  # $ type json() = nil or boolean() or number() or binary() or [json()] or %{optional(binary()) => json()}
  # $ type pair(a, b) = {a, b}
  @type colour :: :red | :green
  @type box :: %{value: term()}
end

defprotocol Inference.Sized do
  @spec size(t()) :: non_neg_integer()
  def size(value)
end

defimpl Inference.Sized, for: [List, Tuple] do
  def size(_), do: 0
end

defmodule Inference do
  # $ Inference.Types.json() -> integer()
  def depth(list) when is_list(list), do: 1 + Enum.sum(Enum.map(list, &depth/1))
  def depth(map) when is_map(map), do: 1 + Enum.sum(Enum.map(Map.values(map), &depth/1))
  def depth(_), do: 0

  # $ Inference.Types.json() -> binary()
  def kind(nil), do: "null" # error[missing-clause]: %{
  def kind(x) when is_boolean(x) or is_number(x) or is_binary(x) or is_list(x), do: "other"

  # $ () -> Inference.Types.json()
  def document, do: %{"a" => [1, nil, %{"b" => true}]}

  # $ () -> Inference.Types.json()
  def atom_key, do: %{"a" => [%{b: true}]} # error[bad-return]

  # $ Inference.Types.pair(a, b) -> a when a: term(), b: term()
  def first({a, _}), do: a

  # $ Inference.Types.colour() -> integer()
  def code(:red), do: 1 # error[missing-clause]: :green

  # $ Inference.Types.box() -> number()
  def unboxed(box), do: box.value + 1 # error[bad-argument]

  # $ (integer() -> binary()) and (number() -> binary() or atom())
  def overlapping(n) when is_integer(n), do: "integer"
  def overlapping(_), do: :float

  # $ integer() -> binary()
  def both_arrows(n), do: overlapping(n)

  # $ (integer() -> integer()) and (boolean() -> boolean())
  def flip(x), do: if(is_integer(x), do: -x, else: not x)

  # $ (integer() or boolean()) -> integer() or boolean()
  def union_argument(x), do: flip(x)

  # $ [integer() or boolean()] -> [integer() or boolean()]
  def captured(xs), do: Enum.map(xs, &flip/1)

  # $ () -> (integer() -> integer())
  def returned, do: &flip/1

  # $ () -> (atom() -> atom())
  def returned_wrong, do: &flip/1 # error[bad-argument]

  # $ ((integer(), integer()) -> integer()) and ((binary(), binary()) -> binary())
  def plus(a, b) when is_integer(a), do: a + b
  def plus(a, b), do: a <> b

  # $ (integer() or binary(), integer() or binary()) -> term()
  def crossed(a, b), do: plus(a, b) # error[bad-argument]

  # $ (a -> a) -> (a -> a) when a: term()
  def twice(f), do: fn x -> f.(f.(x)) end

  # $ () -> integer()
  def four, do: twice(fn n -> n * 2 end).(1)

  # $ (a, a) -> a when a: number()
  def larger(a, b), do: if(a > b, do: a, else: b)

  # $ () -> integer()
  def larger_integer, do: larger(1, 2)

  # $ () -> integer()
  def larger_mixed, do: larger(1, 2.0) # error[bad-return]

  # $ a -> a when a: number()
  def doubled(x), do: x * 2 # error[bad-return]

  # $ ([a], (a -> boolean())) -> [a] when a: term()
  def filter([], _), do: []
  def filter([x | xs], keep?), do: if(keep?.(x), do: [x | filter(xs, keep?)], else: filter(xs, keep?))

  # $ [integer()] -> [integer()]
  def not_a_predicate(ns), do: filter(ns, fn n -> n + 1 end) # error[bad-return]

  # $ [a or nil] -> [a] when a: not nil
  def compact([]), do: []
  def compact([nil | rest]), do: compact(rest)
  def compact([x | rest]), do: [x | compact(rest)]

  # $ [integer() or nil] -> [integer()]
  def compacted(ns), do: compact(ns)

  # $ (%{optional(atom()) => v}, atom(), v) -> v when v: term()
  def get(map, key, default), do: Map.get(map, key, default)

  # $ [{atom(), v}] -> %{optional(atom()) => v} when v: term()
  def to_map(pairs), do: Map.new(pairs)

  # $ [binary()] -> %{optional(binary()) => integer()}
  def counts(words), do: Enum.reduce(words, %{}, fn word, acc -> Map.update(acc, word, 1, &(&1 + 1)) end)

  # $ non_neg_integer() -> pos_integer()
  def factorial(0), do: 1
  def factorial(n), do: n * factorial(n - 1)

  # $ 1..6 -> 2..7
  def next_face(n), do: n + 1

  # $ integer() -> 0..255
  def low_byte(n), do: Bitwise.band(n, 255)

  # $ non_neg_integer() -> 0..9
  def last_digit(n), do: rem(n, 10)

  # $ {atom(), ...} -> atom()
  def tag(tuple), do: elem(tuple, 0)

  # $ tuple() -> term()
  def untagged(tuple), do: elem(tuple, 0) # error[bad-argument]

  # $ binary() -> atom()
  def prefix("a" <> _), do: :a # warning[missing-clause]: may have
  def prefix(""), do: :empty

  # $ (integer(), integer()) -> atom()
  def ordered(a, b) when a < b, do: :less # warning[missing-clause]: may have
  def ordered(a, b) when a > b, do: :greater

  # $ integer() -> atom()
  def no_default(n) do
    cond do
      n > 0 -> :positive
      true -> :other
    end
  end

  # $ {:ok, integer()} or {:error, atom()} -> integer()
  def catch_all_unused(result) do
    case result do
      {:ok, n} -> n
      {:error, _} -> 0
      _ -> -1 # warning[dead-clause]
    end
  end

  # $ (integer() or nil, integer() or nil) -> integer()
  def both_present(a, b), do: if(a != nil and b != nil, do: a + b, else: 0)

  # $ %{inner: %{n: integer() or nil}} -> integer()
  def nested_field(m), do: if(is_nil(m.inner.n), do: 0, else: m.inner.n)

  # $ ({:text, binary()} or {:number, integer()}) -> integer()
  def by_element(value), do: if(elem(value, 0) == :text, do: byte_size(elem(value, 1)), else: elem(value, 1))

  # $ ({:text, binary()} or {:number, integer()}) -> integer()
  def by_tag({tag, value}), do: if(tag == :text, do: byte_size(value), else: value)

  # $ (%{kind: :a, a: integer()} or %{kind: :b, b: integer()}) -> integer()
  def by_kind(%{kind: kind} = m), do: if(kind == :a, do: m.a, else: m.b)

  def ok?({:ok, _}), do: true
  def ok?(_), do: false
  def missing?(x), do: x == nil

  # $ [{:ok, integer()} or :error] -> {[{:ok, integer()}], [:error]}
  def split(results), do: Enum.split_with(results, &ok?/1)

  # $ [integer() or nil] -> [integer()]
  def without_missing(xs), do: Enum.reject(xs, &missing?/1)

  # $ [integer() or nil] -> [integer()]
  def streamed(xs), do: xs |> Stream.reject(&is_nil/1) |> Stream.map(&(&1 + 1)) |> Enum.to_list()

  # $ [%{n: integer() or nil}] -> [integer()]
  def by_field(ms), do: ms |> Enum.filter(& &1.n) |> Enum.map(& &1.n)

  # $ (%{...r}, integer()) -> %{id: integer(), ...r}
  def with_id(m, id), do: Map.merge(m, %{id: id})

  # $ %{count: integer(), ...r} -> %{count: integer(), ...r}
  def bump(m), do: Map.update!(m, :count, &(&1 + 1))

  # $ %{count: integer(), ...r} -> %{count: integer(), ...r}
  def forget(m), do: Map.delete(m, :count) # error[bad-return]

  # $ [%{...r}] -> [%{id: integer(), ...r}]
  def with_ids(ms), do: Enum.map(ms, &with_id(&1, 1))

  # $ () -> %{id: integer(), name: binary()}
  def overridden, do: with_id(%{id: :old, name: "n"}, 1)

  # $ %{...r} -> term()
  def unknown_field(m), do: m.name # error[missing-key]

  # $ Inference.Sized.t() -> non_neg_integer()
  def size(value), do: Inference.Sized.size(value)

  # $ [Inference.Sized.t()] -> [non_neg_integer()]
  def sizes(values), do: for(value <- values, do: size(value))

  # $ Enumerable.t() -> non_neg_integer()
  def count(items), do: Enum.count(items)

  # $ String.Chars.t() -> binary()
  def show(value), do: "<#{value}>"

  # $ () -> binary()
  def show_tuple, do: show({1}) # error[missing-implementation]

  # $ binary() -> binary()
  def library_spec(text), do: text |> String.trim() |> String.upcase()

  # $ binary() -> integer()
  def library_result(text), do: Integer.parse(text) # error[bad-return]

  # $ keyword(integer()) -> integer()
  def option(opts), do: opts[:size] # error[bad-return]: nil
end
