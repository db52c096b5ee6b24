defmodule Static.Gradual do
  # $ {integer(), integer()} -> {integer(), integer()}
  def weak_pair({a, b}), do: {b, a}

  # $ binary() -> integer()
  def strong_size(text), do: byte_size(text)

  # $ integer() -> integer()
  def strong_through(n), do: strong_size(Integer.to_string(n))

  # $ integer() -> integer()
  def half_strong(n), do: n + 1

  # $ dynamic() -> term()
  def after_weak_pair(x), do: Atom.to_string(elem(weak_pair(x), 0))

  # $ dynamic() -> term()
  def pair_is_still_a_pair(x), do: Atom.to_string(weak_pair(x)) # error[bad-argument]

  # $ dynamic() -> term()
  def after_strong(x), do: Atom.to_string(strong_through(x)) # error[bad-argument]

  # $ dynamic() -> term()
  def may_be_float(x), do: Float.round(half_strong(x))

  # $ dynamic() -> term()
  def is_no_atom(x), do: Atom.to_string(half_strong(x)) # error[bad-argument]

  # $ (dynamic() or nil) -> number()
  def static_part(x), do: x + 1 # error[bad-argument]: nil

  # $ {dynamic(), atom()} -> number()
  def static_element(pair), do: elem(pair, 0) + elem(pair, 1) # error[bad-argument]

  # $ {dynamic(), integer() or nil} -> number()
  def static_union_element({a, b}), do: a + b # error[bad-argument]: nil

  # $ [dynamic()] -> number()
  def dynamic_elements([x | _]), do: x + 1
  def dynamic_elements([]), do: 0

  # $ [dynamic()] -> number()
  def still_exhaustive([x | _]), do: x + 1 # error[missing-clause]: []

  # $ (dynamic(), :a or :b) -> integer()
  def one_static(_, :a), do: 1 # error[missing-clause]: :b

  # $ dynamic() -> integer()
  def no_coverage(:a), do: 1

  # $ dynamic(integer() or binary()) -> integer()
  def either(x), do: x

  # $ dynamic() -> term()
  def narrowed(x) when is_atom(x), do: x + 1 # error[bad-argument]

  # $ _ -> integer()
  def inferred_parameter(x), do: byte_size(x)

  # $ integer() -> _
  def inferred_result(n), do: {n, n}

  # $ () -> atom()
  def uses_inferred_result, do: inferred_result(1) # error[bad-return]
end
