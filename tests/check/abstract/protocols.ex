defprotocol Abstract.Sized do
  @spec size(t()) :: non_neg_integer()
  def size(value)
end

defprotocol Abstract.Shown do
  @fallback_to_any true
  @spec show(t()) :: binary()
  def show(value)
end

defprotocol Abstract.Derived do
  def tag(value)
end

defimpl Abstract.Shown, for: Any do
  def show(value), do: inspect(value)
end

defimpl Abstract.Derived, for: Any do
  def tag(_), do: :derived
end

defimpl Abstract.Sized, for: BitString do
  def size(text), do: byte_size(text)
end

defimpl Abstract.Sized, for: List do
  def size(list), do: map_size(list) # error[bad-argument]
end

defmodule Abstract.Box do
  @derive Abstract.Derived
  defstruct items: []
end

defmodule Abstract.Plain do
  defstruct [:value]
end

defimpl Abstract.Sized, for: Abstract.Box do
  def size(box), do: {:ok, length(box.items)} # warning[bad-return]: callback
end

defmodule Abstract.Protocols do
  alias Abstract.{Box, Derived, Plain, Shown, Sized}

  def text, do: Sized.size("abc")
  def box, do: Sized.size(%Box{})
  def number, do: Sized.size(1) # error[missing-implementation]: Abstract.Sized is not implemented for
  def plain, do: Sized.size(%Plain{}) # error[missing-implementation]: Abstract.Plain
  def fallback, do: Shown.show(%Plain{})
  def derived, do: Derived.tag(%Box{})
  def not_derived, do: Derived.tag(%Plain{}) # error[missing-implementation]

  def other_struct(%Box{}), do: 0
  def other_struct(%_{} = value), do: Sized.size(value)
  def unknown(value), do: Sized.size(value)
  def through_unknown, do: unknown(:atom) # error[bad-argument]

  def enumerated, do: Enum.count(%Plain{}) # error[missing-implementation]: Enumerable
  def generated, do: for(x <- "abc", do: x) # error[missing-implementation]: Enumerable
  def collected(xs), do: for(x <- xs, into: %Plain{}, do: x) # error[missing-implementation]: Collectable
  def interpolated, do: "#{%{a: 1}}" # error[missing-implementation]: String.Chars
  def options(size), do: "#{[size: size]}" # error[missing-implementation]: String.Chars
  def joined, do: Enum.join([{1, 2}], ",") # error[missing-implementation]: String.Chars
  def accessed, do: %Plain{}[:value] # error[missing-implementation]: Access

  # $ Abstract.Sized.t() -> integer()
  def hidden(value), do: byte_size(value) # error[bad-argument]

  # $ Abstract.Sized.t() -> integer()
  def tested(value), do: if(is_binary(value), do: byte_size(value), else: Sized.size(value))

  # $ term() -> integer()
  def anything(value), do: Sized.size(value) # error[missing-implementation]

  # $ Abstract.Shown.t() -> binary()
  def any_fallback(value), do: Shown.show(value)
end
