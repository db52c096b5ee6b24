defmodule Static.Functions do
  # $ ((b -> c), (a -> b)) -> (a -> c) when a: term(), b: term(), c: term()
  def compose(f, g), do: fn x -> f.(g.(x)) end

  # $ ((b -> c), (a -> b)) -> (a -> c) when a: term(), b: term(), c: term()
  def compose_backwards(f, g), do: fn x -> g.(f.(x)) end # error[bad-argument]

  # $ () -> binary()
  def composed, do: compose(&Integer.to_string/1, &byte_size/1).("abc")

  # $ {a, b} -> {b, a} when a: term(), b: term()
  def swap({x, y}), do: {y, x}

  # $ {a, b} -> {b, a} when a: term(), b: term()
  def no_swap({x, y}), do: {x, y} # error[bad-return]

  # $ () -> {atom(), integer()}
  def swapped, do: swap({1, :a})

  # $ () -> {integer(), atom()}
  def swapped_wrong, do: swap({1, :a}) # error[bad-return]

  # $ a -> a when a: term()
  def invents(_), do: 1 # error[bad-return]

  # $ a -> number() when a: term()
  def assumes(x), do: x + 1 # error[bad-argument]

  # $ ([a], a) -> a when a: term()
  def first_or([], default), do: default
  def first_or([x | _], _), do: x

  # $ () -> integer() or nil
  def mixed, do: first_or([1], nil)

  # $ () -> integer()
  def mixed_wrong, do: first_or([1], nil) # error[bad-return]: nil

  # $ ([a], [b]) -> [{a, b}] when a: term(), b: term()
  def zip([x | xs], [y | ys]), do: [{x, y} | zip(xs, ys)]
  def zip(_, _), do: []

  # $ (a or nil, a) -> a when a: term()
  def or_default(nil, default), do: default
  def or_default(value, _), do: value

  # $ (integer() or nil) -> integer()
  def defaulted(n), do: or_default(n, 0)

  # $ type result(a, e) = {:ok, a} or {:error, e}
  # $ (result(a, e), (a -> result(b, e))) -> result(b, e) when a: term(), b: term(), e: term()
  def bind({:ok, value}, next), do: next.(value)
  def bind({:error, _} = error, _), do: error

  # $ result(integer(), atom()) -> result(binary(), atom())
  def bound(result), do: bind(result, fn n -> {:ok, Integer.to_string(n)} end)

  # $ result(integer(), atom()) -> result(binary(), atom())
  def bound_wrong(result), do: bind(result, fn n -> Integer.to_string(n) end) # error[bad-return]

  # $ type tree(a) = :leaf or {tree(a), a, tree(a)}
  # $ (tree(a), (a -> b)) -> tree(b) when a: term(), b: term()
  def map_tree(:leaf, _), do: :leaf
  def map_tree({left, value, right}, f), do: {map_tree(left, f), f.(value), map_tree(right, f)}

  # $ tree(integer()) -> tree(binary())
  def printed(tree), do: map_tree(tree, &Integer.to_string/1)

  # $ tree(atom()) -> tree(binary())
  def printed_wrong(tree), do: map_tree(tree, &Integer.to_string/1) # error[bad-argument]

  # $ ((integer() -> integer()) and (atom() -> atom())) -> {integer(), atom()}
  def uses_both(f), do: {f.(1), f.(:a)}

  # $ () -> {integer(), atom()}
  def gives_both, do: uses_both(fn x -> x end)

  # $ () -> {integer(), atom()}
  def gives_one, do: uses_both(fn x -> x + 1 end) # error[bad-argument]

  # $ (number() -> integer()) -> integer()
  def takes_wide(f), do: f.(1.5)

  # $ (integer() -> integer()) -> integer()
  def passes_narrow(f), do: takes_wide(f) # error[bad-argument]

  # $ (term() -> 1) -> integer()
  def passes_wider(f), do: takes_wide(f)

  # $ integer() -> (integer() -> integer())
  def adder(n), do: &(&1 + n)

  # $ () -> integer()
  def added, do: adder(1).(2)

  # $ () -> integer()
  def added_wrong, do: adder(1).(:two) # error[bad-argument]

  # $ (integer(), integer()) -> integer()
  def with_default(a, b \\ 1), do: a + b

  # $ () -> binary()
  def default_used, do: with_default(1) # error[bad-return]

  # $ a -> a when a: %{id: integer(), ...}
  def checked_id(m), do: if(m.id > 0, do: m, else: raise("no id"))

  # $ () -> binary()
  def keeps_name, do: checked_id(%{id: 1, name: "n"}).name

  def identity(x), do: x
  def each(xs, f), do: Enum.map(xs, f)

  # $ integer() -> integer()
  def through_identity(n), do: identity(n)

  # $ integer() -> atom()
  def through_identity_wrong(n), do: identity(n) # error[bad-return]

  # $ [integer()] -> [binary()]
  def through_wrapper(ns), do: each(ns, &Integer.to_string/1)

  # $ [integer()] -> [atom()]
  def through_wrapper_wrong(ns), do: each(ns, &Integer.to_string/1) # error[bad-return]

  @spec head([a]) :: a when a: var
  def head(list), do: hd(list)

  # $ () -> atom()
  def through_spec, do: head([1, 2]) # error[bad-return]

  # $ [integer()] -> integer()
  def sum(ns), do: Enum.reduce(ns, 0, &+/2)

  # $ [number()] -> integer()
  def sum_wrong(ns), do: Enum.reduce(ns, 0, &+/2) # error[bad-return]: float()

  # $ [integer()] -> integer()
  def unsafe_head(ns), do: hd(ns) # error[bad-argument]: []

  # $ [integer()] -> integer()
  def found(ns), do: Enum.find(ns, &(&1 > 0)) # error[bad-return]: nil

  # $ [binary()] -> term()
  def first_round(texts), do: Enum.reduce(texts, :none, fn text, all -> all <> text end) # error[bad-argument]

  # $ [integer()] -> integer()
  def third(ns), do: Enum.at(ns, 2) # error[bad-return]: nil

  # $ ([atom()], [atom()]) -> non_empty_list(atom())
  def difference(xs, ys), do: xs -- ys # error[bad-return]: []

  # $ ((atom() -> integer()) -> atom()) -> atom()
  def passes_lambda(f), do: f.(fn x -> byte_size(x) end) # error[bad-argument]

  # $ (a, a or {a}) -> %{first: a, second: a} when a: term()
  def no_example(_, x), do: %{first: x, second: x} # error[bad-return]

  # $ [integer() or atom()] -> {[integer()], [atom()]}
  def split(xs), do: Enum.split_with(xs, &is_integer/1)

  # $ [integer() or atom()] -> integer() or nil
  def find(xs), do: Enum.find(xs, fn x -> is_integer(x) end)

  # $ [integer() or nil] -> [integer()]
  def truthy(xs), do: Enum.filter(xs, & &1)

  # $ [integer() or atom()] -> [integer()]
  def one_way(xs), do: Enum.filter(xs, &(is_integer(&1) and &1 > 0))

  # $ [integer() or atom()] -> [atom()]
  def one_way_wrong(xs), do: Enum.reject(xs, &(is_integer(&1) and &1 > 0)) # error[bad-return]

  # $ [{:ok, integer()} or :error] -> [{:ok, integer()}]
  def matching(xs), do: Enum.filter(xs, &match?({:ok, _}, &1))

  # $ [integer() or atom()] -> [integer()]
  def filtered(xs), do: for(x <- xs, is_integer(x), do: x)
end

defmodule Static.Composition do
  # $ ((a -> b), (b -> c)) -> (a -> c) when a: term(), b: term(), c: term()
  def compose(first, second), do: &second.(first.(&1))

  # $ binary() -> integer()
  def size(text), do: byte_size(text)

  # $ () -> binary()
  def fitting, do: compose(&size/1, &Integer.to_string/1).("text")

  # $ () -> binary()
  def unfitting, do: compose(&size/1, &Integer.to_string/1).(:text) # error[bad-argument]: :text

  # $ () -> (binary() or atom() -> binary())
  def too_wide, do: compose(&size/1, &Integer.to_string/1) # error[bad-return]

  # $ () -> integer()
  def with_lambda, do: compose(&(&1 <> "!"), &size/1).("text")
end

defmodule Static.Instances do
  # $ type lazy(a) = (() -> a)

  # $ lazy(a) -> a when a: term()
  def force(lazy), do: lazy.()

  # $ lazy(integer()) -> integer()
  def forced(lazy), do: force(lazy)

  # $ lazy(atom()) -> integer()
  def forced_wrongly(lazy), do: force(lazy) # error[bad-return]

  # $ (pid(a), a) -> term() when a: term()
  def tell(process, message), do: send(process, message)

  # $ pid(:go or :stop) -> term()
  def told(process), do: tell(process, :go)

  # $ pid(:go) -> term()
  def told_wrongly(process), do: tell(process, :stop) # error[bad-argument]
end
