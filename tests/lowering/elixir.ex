# Each `#=>` line gives the core of the last clause's body of the function above it, the same for every
# version of the compiler. `#=> head` gives its patterns and guards, and `#=> spec` its spec.
defmodule Forms do
  require Logger
  defstruct name: "", size: 0

  defguardp is_small(x) when x in [1, 2, 3]

  def if_else(x), do: if(x, do: 1, else: 2)
  #=> (if x#0 1 2)
  def if_boolean(x), do: if(x > 1, do: :big)
  #=> (if (erlang.> x#0 1) :big :nil)
  def unless_only(x), do: unless(x, do: 1)
  #=> (if x#0 :nil 1)
  def negation(x), do: !x
  #=> (if x#0 :false :true)
  def truthy(x, y), do: (x && y) || 0
  #=> (|| (&& x#0 y#1) 0)
  def strict(x, y), do: (x and y) or y
  #=> (or (and x#0 y#1) y#1)
  def strict_known(x, y), do: (x > 1 and y > 1) or y
  #=> (or (and (erlang.> x#0 1) (erlang.> y#1 1)) y#1)

  def conditions(x) do
    cond do
      x -> 1
      true -> 2
    end
  end

  #=> (if x#0 1 2)
  def runs_out(x), do: cond(do: (x -> 1))
  #=> (if x#0 1 (erlang.error~ :cond_clause))

  def member(x), do: x in [:a, :b]
  #=> (one-of x#0 :a :b)
  def member_field(x), do: x.kind in [:a, :b]
  #=> (one-of (field kind x#0) :a :b)
  def member_any(x, list), do: x in list
  #=> (Enum.member? list#1 x#0)
  def in_guard(x) when x in [1, 2] or is_nil(x) when is_atom(x), do: x
  #=> head x#0 when (or (one-of x#0 1 2) (erlang.== x#0 :nil)) when (erlang.is_atom x#0)

  def inlined(t, m), do: {elem(t, 0), Map.put(m, :k, -1), String.to_atom(m)}
  #=> (tuple (erlang.element 1 t#0) (maps.put :k -1 m#1) (erlang.binary_to_atom m#1))
  def index(t, i), do: put_elem(t, i, 0)
  #=> (erlang.setelement (erlang.+ i#1 1) t#0 0)
  def dynamic(m), do: {m.key, m.fun(), apply(m, :fun, [1]), m.(2)}
  #=> (tuple (field key m#0) (dynamic-call fun m#0) (dynamic-call fun m#0 1) (apply m#0 2))
  def captures, do: {&index/2, &Enum.map/2}
  #=> (tuple &Forms.index/2 &Enum.map/2)
  def raises, do: raise(ArgumentError, "no")
  #=> (erlang.error (ArgumentError.exception "no"))
  def defaults(x, y \\ 1), do: {x, y}
  #=> (tuple x#0 y#1)

  def build, do: %Forms{size: 1}
  #=> (map :__struct__ :Elixir.Forms :name "" :size 1)
  def update(%Forms{} = s), do: %Forms{s | size: 1}
  #=> (update (match (map :__struct__ :Elixir.Forms) s#0) :size 1)
  def text(x), do: "a#{x}"
  #=> (binary (binary:8 "a") (binary:8n (String.Chars.to_string x#0)))
  def bits(<<n::4, x::binary-size(n), c::utf8, rest::bits>>), do: {x, c, rest}
  #=> head (binary (integer:4 n#0) (binary:8n x#1 n#0) (code-point:8n c#2) (bits:n rest#3))
  def repeat(x, [x, 1 | t], [0] ++ t), do: x
  #=> head x#0 (cons (pin x#0) 1 t#1) (cons 0 (pin t#1))

  def rebind(x) do
    x = x + 1
    %{^x => x} = x
  end

  #=> (block (match x#1 (erlang.+ x#0 1)) (match (map x#1 x#2) x#1))

  def steps(x), do: with({:ok, y} when y > 0 <- x, do: y, else: (_ -> 0))
  #=> (with (bind x#0 [clause (tuple :ok y#1) when (erlang.> y#1 0)]) y#1 [clause _ -> 0])
  def collects(xs), do: for(x <- xs, x, into: %{}, do: x)
  #=> (Enum.into (for (generator xs#0 [clause x#1]) x#1 x#1) (map))
  def reduces(b), do: for(<<x <- b>>, reduce: 0, do: (sum -> sum + x))
  #=> (reduce (bit-generator b#0 [clause (binary (integer:8 x#1))]) 0 [clause sum#2 -> (erlang.+ sum#2 x#1)])
  def waits, do: receive(do: (m -> m), after: (0 -> nil))
  #=> (receive 0 :nil [clause m#0 -> m#0])

  def handles(f) do
    try do
      f.()
    rescue
      KeyError -> __STACKTRACE__
    catch
      thrown -> thrown
    end
  end

  #=> (try (apply f#0) (handlers [clause :error (exception _ :Elixir.KeyError) __STACKTRACE__#1 -> __STACKTRACE__#1] [clause :throw thrown#2 _ -> thrown#2]))

  def matches(x), do: match?({:ok, _, _}, x)
  #=> (case~ x#0 [clause~ (tuple :ok _ _) -> :true] [clause~ _ -> :false])
  def struct?(x), do: is_struct(x, Forms)
  #=> (case~ x#0 [clause~ (map~ :__struct__ :Elixir.Forms) -> :true] [clause~ _ -> :false])
  def logs(x), do: Logger.info(inspect(x))
  #=> starts (case~
  def own_guard(x) when is_small(x), do: x
  #=> head x#0 when (one-of x#0 1 2 3)
  defmacro here(x), do: {__CALLER__.line, x}
  #=> (tuple (field line __CALLER__#0) x#1)
  def native, do: :erlang.nif_error(:not_loaded)
  #=> none

  @spec linked([a], b, c) :: a when a: var, b: atom(), c: term()
  def linked([x | _], _, _), do: x
  #=> spec (list(a), atom(), term() -> a)
  @spec ranged(1..3, %{optional(atom()) => -1}) :: {String.t()}
  def ranged(_, _), do: {""}
  #=> spec (1..3, %{optional(atom()) => -1} -> {binary()})
end
