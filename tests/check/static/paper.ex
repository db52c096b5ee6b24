# The examples of Castagna, Duboc and Valim, "The Design Principles of the Elixir Type System".
defmodule Paper do
  # $ (integer() or boolean()) -> (integer() or boolean())
  def coarse(x) when is_integer(x), do: -x
  def coarse(x) when is_boolean(x), do: not x

  # $ (integer(), integer()) -> integer()
  def subtract_coarsely(a, b), do: a + coarse(b) # error[bad-argument]: boolean()

  # $ (integer() -> integer()) and
  #   (boolean() -> boolean())
  def negate(x) when is_integer(x), do: -x
  def negate(x) when is_boolean(x), do: not x

  # $ (integer(), integer()) -> integer()
  def subtract(a, b), do: a + negate(b)

  # $ {integer() or string(), boolean()} -> {integer(), boolean()} or {string(), boolean()}
  def distribute(pair), do: pair

  # $ ([a], (a -> b)) -> [b]
  #   when a: term(), b: term()
  def map([h | t], fun), do: [fun.(h) | map(t, fun)]
  def map([], _fun), do: []

  # $ ([a], b, (a, b -> b)) -> b when a: term(), b: term()
  def reduce([h | t], acc, fun), do: reduce(t, fun.(h, acc), fun)
  def reduce([], acc, _fun), do: acc

  # $ () -> [integer()]
  def negated, do: map([1, 4], fn x -> negate(x) end)

  # $ type tree(a) = (a and not list()) or [tree(a)]
  # $ tree(a) -> [a] when a: term()
  def flatten([]), do: []
  def flatten([x | xs]), do: flatten(x) ++ flatten(xs)
  def flatten(x), do: [x]

  def get_age(person) when is_integer(person.age), do: person.age

  # $ %{age: integer(), ...} -> integer()
  def age_is_inferred(person), do: get_age(person)

  # $ %{name: binary()} -> integer()
  def age_is_needed(person), do: get_age(person) # error[bad-argument]

  # $ (integer() -> integer()) and (boolean() -> boolean())
  def negate_alt(x) do
    if is_integer(x), do: -x, else: not x
  end

  # $ (term(), term()) -> {term(), boolean()} or {integer(), term()} or nil
  def baz(x, y) when is_boolean(x) or is_integer(y), do: {y, x}
  def baz(_, _), do: nil

  # $ map() -> list()
  def foo(x) when map_size(x) == 2, do: Map.to_list(x) # warning[missing-clause]: may have

  def bar(x) when (is_map(x) and map_size(x) == 2) or is_list(x), do: inspect(x)
  def bar(x) when length(x) == 2, do: x # warning[dead-clause]

  # $ type socket() = port()
  # $ type result() =
  #     %{output: :ok, socket: socket()} or
  #     %{output: :error, message: :timeout or {:delay, integer()}}

  # $ result() -> string()
  def handle(r) when r.output == :ok, do: "Msg received" # error[missing-clause]: {:delay, integer()}
  def handle(r) when r.message == :timeout, do: "Timeout"

  # $ result() -> string()
  def handle_all(r) when r.output == :ok, do: "Msg received"
  def handle_all(r) when r.output == :error, do: "Error raised"
  def handle_all({:ok, _}), do: "Never" # warning[dead-clause]

  # $ %{required(:age) => integer(), optional(term()) => term()} -> integer()
  def required_age(person), do: person.age

  # $ %{optional(:age) => integer()} -> integer()
  def optional_age(person), do: person.age # error[missing-key]: :age

  # $ %{optional(:age) => integer()} -> integer() or nil
  def accessed_age(person), do: person[:age]

  # $ %{foo: integer(), bar: integer()} -> integer()
  def add(m), do: m[:foo] + m[:bar]

  # $ type t() = %{foo: atom(),
  #                optional(:bar) => atom(),
  #                optional(atom()) => integer()}
  # $ t() -> {atom(), atom(), integer() or nil}
  def read(m), do: {m.foo, m[:bar], m[:baz]}

  # $ dynamic() -> _
  def foo1(x), do: if(:rand.uniform() > 0.5, do: x + 1, else: x <> "!")

  # $ (dynamic() -> dynamic()) -> _
  def foo2(fun), do: fun.(1)

  def tuple_is_no_function, do: foo2({7, 42}) # error[bad-argument]

  # $ integer() -> integer()
  def id_weak(x), do: x

  # $ integer() -> integer()
  def id_strong(x) when is_integer(x), do: x

  # $ dynamic() -> {dynamic(), integer()}
  def foo3(x), do: {id_weak(x), id_strong(x)}

  # $ dynamic() -> {atom(), atom()}
  def foo4(x), do: {id_weak(x), id_strong(x)} # error[bad-return]
end
