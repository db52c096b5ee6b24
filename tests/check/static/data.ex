defmodule Static.User do
  defstruct name: "", age: 0
  # $ type t() = %Static.User{name: binary(), age: integer()}

  # $ binary() -> t()
  def new(name), do: %__MODULE__{name: name}

  # $ binary() -> t()
  def new_wrong(name), do: %__MODULE__{age: name} # error[bad-field]
end

defmodule Static.Data do
  alias Static.User

  # $ Static.User.t() -> integer()
  def age(user), do: user.age

  # $ User.t() -> User.t()
  def older(user), do: %{user | age: user.age + 1}

  # $ User.t() -> User.t()
  def older_wrong(user), do: %{user | age: user.age / 2} # error[bad-field]

  # $ User.t() -> binary()
  def typo(user), do: user.nmae # error[missing-key]: did you mean :name

  # $ (%{kind: :circle, r: float()} or %{kind: :square, side: float()}) -> float()
  def extent(shape), do: if(shape.kind == :circle, do: shape.r, else: shape.side)

  # $ (%{kind: :circle, r: float()} or %{kind: :square, side: float()}) -> float()
  def extent_wrong(shape), do: shape.r # error[missing-key]

  # $ %{optional(:n) => integer()} -> integer()
  def has_key(m), do: if(Map.has_key?(m, :n), do: m.n, else: 0)

  # $ %{optional(:n) => integer()} -> integer()
  def matched(%{n: n}), do: n
  def matched(%{}), do: 0

  # $ %{optional(:n) => integer()} -> integer()
  def unmatched(%{n: n}), do: n # error[missing-clause]

  # $ %{optional(binary()) => integer()} -> integer()
  def defaulted(m), do: Map.get(m, "n", 0)

  # $ (%{optional(binary()) => integer()}, binary()) -> %{optional(binary()) => integer()}
  def counted(m, word), do: Map.update(m, word, 1, &(&1 + 1))

  # $ (%{optional(binary()) => integer()}, atom()) -> %{optional(binary()) => integer()}
  def wrong_key(m, word), do: Map.put(m, word, 1) # error[bad-return]

  # $ %{a: integer(), ...} -> term()
  def other_key(m), do: m.b # error[missing-key]

  # $ %{a: integer(), ...} -> integer()
  def other_access(m), do: m[:b] # error[bad-return]

  # $ %{a: integer(), ...} -> %{a: integer()}
  def closes(m), do: m # error[bad-return]

  # $ %{n: integer(), ...r} -> %{n: binary(), ...r}
  def retyped(m), do: %{m | n: Integer.to_string(m.n)}

  # $ %{n: integer(), ...r} -> %{n: integer(), ...r}
  def adds(m), do: Map.put(m, :extra, 1) # error[bad-return]

  # $ %{old: a, ...r} -> %{old: not_set(), new: a, ...r} when a: term()
  def renamed(m), do: m |> Map.put(:new, m.old) |> Map.delete(:old)

  # $ () -> %{new: integer(), other: atom()}
  def rename, do: renamed(%{old: 1, other: :a})

  # $ %{...r} -> %{...r}
  def deletes_unlisted(m), do: Map.delete(m, :key) # error[bad-return]

  # $ %{...r} -> %{key: not_set(), ...r}
  def deletes_listed(m), do: Map.delete(m, :key)

  # $ %{...r} -> %{...r}
  def deletes_by_call(m), do: deletes_listed(m) # error[bad-return]

  # $ {atom(), integer()} -> {atom(), binary(), integer()}
  def inserted(pair), do: Tuple.insert_at(pair, 1, "between")

  # $ {atom(), integer()} -> {atom()}
  def deleted(pair), do: Tuple.delete_at(pair, 0) # error[bad-return]: {integer()}

  # $ %{...r} -> %{...r}
  def twice(m), do: m

  # $ %{n: integer(), ...r} -> %{n: binary(), ...r}
  def chained(m), do: m |> twice() |> retyped()

  # $ ({:ok, integer()} or :error) -> integer()
  def asserted(result) do
    {:ok, n} = result # error[bad-match]: :error
    n
  end

  # $ ({:ok, integer()} or :error) -> integer()
  def falls_through(result) do
    with {:ok, n} <- result, do: n # error[bad-return]: :error
  end

  # $ ({:ok, integer()} or :error or nil) -> integer()
  def partial_else(result) do
    with {:ok, n} <- result do
      n
    else
      :error -> 0 # error[missing-clause]: nil
    end
  end

  # $ integer() -> atom()
  def sign(n) when n < 0, do: :negative
  def sign(0), do: :zero
  def sign(n) when n > 0, do: :positive

  # $ integer() -> atom()
  def no_zero(n) when n < 0, do: :negative # error[missing-clause]: 0
  def no_zero(n) when n > 0, do: :positive

  # $ binary() -> integer()
  def bytes(""), do: 0
  def bytes(<<_, rest::binary>>), do: 1 + bytes(rest)

  # $ (:a or :b or :c) -> integer()
  def one_of(x) when x in [:a, :b], do: 1
  def one_of(:c), do: 2
  def one_of(:a), do: 3 # warning[dead-clause]

  # $ boolean() -> integer()
  def no_else(flag), do: if(flag, do: 1) # error[bad-return]: nil

  # $ integer() -> boolean()
  def not_boolean(n), do: n and true # error[bad-argument]

  # $ {integer(), atom()} -> term()
  def past_end(pair), do: elem(pair, 2) # error[bad-argument]

  # $ (integer() or atom()) -> binary()
  def interpolated(x), do: "#{x}"

  # $ (integer() or {integer()}) -> binary()
  def interpolated_wrong(x), do: "#{x}" # error[missing-implementation]: String.Chars

  # $ integer() -> none()
  def raises(_), do: raise("always")

  # $ integer() -> none()
  def returns(n), do: n # error[bad-return]

  # $ integer() -> integer() or :failed
  def rescued(n) do
    div(1, n)
  rescue
    ArithmeticError -> :failed
  end

  # $ [integer()] -> non_empty_list(integer())
  def may_be_empty(ns), do: ns # error[bad-return]: []

  # $ (integer() or nil) -> integer()
  def or_zero(n), do: n || 0

  # $ (integer() or nil) -> integer() or nil
  def and_next(n), do: n && n + 1

  # $ (integer(), integer()) -> atom()
  def pinned(a, b) do
    case a do
      ^b -> :same
      _ -> :other
    end
  end

  # $ integer() -> intger() # error[bad-signature]: did you mean integer()
  def misspelt(n), do: n

  # $ (integer(), integer()) -> integer() # error[bad-signature]: arity
  def arity(n), do: n
end
