# The thirteen features of If-T, the benchmark of type narrowing by Guo and Greenman. Each has a function
# that must pass and one that must fail.
defmodule Narrowing do
  # 1. positive
  # $ term() -> term()
  def positive(x), do: if(is_binary(x), do: byte_size(x), else: x)
  # $ term() -> term()
  def positive_wrong(x), do: if(is_binary(x), do: x + 1, else: x) # error[bad-argument]

  # 2. negative
  # $ (binary() or number()) -> number()
  def negative(x), do: if(is_binary(x), do: byte_size(x), else: x + 1)
  # $ (binary() or number() or boolean()) -> number()
  def negative_wrong(x), do: if(is_binary(x), do: byte_size(x), else: x + 1) # error[bad-argument]

  # 3. connectives
  # $ (binary() or number()) -> number()
  def negation(x), do: if(not is_number(x), do: byte_size(x), else: 0)
  # $ term() -> number()
  def disjunction(x), do: if(is_binary(x) or is_number(x), do: negation(x), else: 0)
  # $ (binary() or number() or boolean()) -> number()
  def conjunction(x), do: if(not is_boolean(x) and not is_number(x), do: byte_size(x), else: 0)
  # $ (binary() or number()) -> number()
  def negation_wrong(x), do: if(not is_number(x), do: x + 1, else: 0) # error[bad-argument]
  # $ term() -> number()
  def disjunction_wrong(x), do: if(is_binary(x) or is_number(x), do: x + 1, else: 0) # error[bad-argument]

  # 4. nesting_body
  # $ (binary() or number() or boolean()) -> number()
  def nested_body(x) do
    if not is_binary(x) do
      if not is_boolean(x), do: x + 1, else: 0
    else
      0
    end
  end

  # $ (binary() or number() or boolean()) -> number()
  def nested_body_wrong(x) do
    if is_binary(x) or is_number(x) do
      if is_number(x) or is_boolean(x), do: byte_size(x), else: 0 # error[bad-argument]
    else
      0
    end
  end

  # 5. struct_fields
  # $ %{a: term()} -> number()
  def field(x), do: if(is_number(x.a), do: x.a, else: 0)
  # $ %{a: term()} -> number()
  def field_wrong(x), do: if(is_binary(x.a), do: x.a, else: 0) # error[bad-return]

  # 6. tuple_elements
  # $ {term(), term()} -> number()
  def element(x), do: if(is_number(elem(x, 0)), do: elem(x, 0), else: 0)
  # $ {term(), term()} -> number()
  def element_wrong(x), do: if(is_number(elem(x, 0)), do: elem(x, 0) + elem(x, 1), else: 0) # error[bad-argument]

  # 7. tuple_length
  # $ ({number(), number()} or {binary(), binary(), binary()}) -> number()
  def size(x), do: if(tuple_size(x) == 2, do: elem(x, 0) + elem(x, 1), else: byte_size(elem(x, 0)))
  # $ ({number(), number()} or {binary(), binary(), binary()}) -> number()
  def size_wrong(x), do: if(tuple_size(x) == 2, do: elem(x, 0), else: elem(x, 1) + 1) # error[bad-argument]

  # 8. alias
  # $ term() -> term()
  def aliased(x) do
    text? = is_binary(x)
    if text?, do: byte_size(x), else: x
  end

  # $ term() -> term()
  def rebound(x) do
    text? = is_binary(x)
    text? = text? or true
    if text?, do: byte_size(x), else: x # error[bad-argument]
  end

  # 9. nesting_condition
  # $ (term(), term()) -> number()
  def nested_condition(x, y) do
    if if(is_number(x), do: is_binary(y), else: false), do: x + byte_size(y), else: 0
  end

  # $ (term(), term()) -> number()
  def nested_condition_wrong(x, y) do
    if if(is_number(x), do: is_binary(y), else: is_binary(y)), do: x + byte_size(y), else: 0 # error[bad-argument]
  end

  # 10. merge_with_union
  # $ term() -> binary() or number()
  def merged(x) do
    y =
      cond do
        is_binary(x) -> x <> "!"
        is_number(x) -> x + 1
        true -> 0
      end

    y
  end

  # $ term() -> number()
  def merged_wrong(x) do
    y = if is_binary(x), do: x <> "!", else: 0
    y + 1 # error[bad-argument]
  end

  # 11. predicate_2way
  # $ (binary() -> true) and (number() -> false)
  def text?(x), do: is_binary(x)
  # $ (binary() or number()) -> number()
  def two_way(x), do: if(text?(x), do: byte_size(x), else: x)
  # $ (binary() or number()) -> number()
  def two_way_wrong(x), do: if(text?(x), do: x + 1, else: x) # error[bad-argument]

  # 12. predicate_1way
  # $ (number() -> boolean()) and (binary() -> false)
  def large?(x), do: is_number(x) and x > 100
  # $ (binary() or number()) -> number()
  def one_way(x), do: if(large?(x), do: x + 1, else: 0)
  # $ (binary() or number()) -> number()
  def one_way_wrong(x), do: if(large?(x), do: x + 1, else: byte_size(x)) # error[bad-argument]

  # 13. predicate_checked
  # $ (binary() -> true) and ((number() or boolean()) -> false)
  def checked?(x), do: is_binary(x)
  # $ ((number() or boolean()) -> true) and (binary() -> false)
  def opposite?(x), do: not checked?(x)
  # $ (binary() -> true) and ((number() or boolean()) -> false)
  def too_wide?(x), do: is_binary(x) or is_number(x) # error[bad-return]
  # $ ((number() or boolean()) -> true) and (binary() -> false)
  def too_narrow?(x), do: is_boolean(x) # error[bad-return]
end
