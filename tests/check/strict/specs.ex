defmodule Strict do
  @spec anything(term()) :: number()
  def anything(x), do: x + 1 # error[bad-argument]

  @spec sign(integer()) :: :negative | :positive
  def sign(n) when n < 0, do: :negative # error[missing-clause]: 0
  def sign(n) when n > 0, do: :positive

  @spec asserted(String.t()) :: binary()
  def asserted(path) do
    {:ok, text} = File.read(path) # error[bad-match]
    text
  end

  @spec map([a], (a -> b)) :: [b] when a: var, b: var
  def map(list, fun), do: for(element <- list, do: fun.(element))

  @spec forgets([a], (a -> b)) :: [b] when a: var, b: var
  def forgets(list, _fun), do: list # error[bad-return]

  @spec compose((a -> b), (b -> c), a) :: c when a: var, b: var, c: var
  def compose(f, g, x), do: g.(f.(x))

  @spec composed() :: integer()
  def composed, do: compose(&Atom.to_string/1, &byte_size/1, :a)

  @spec previous(pos_integer()) :: pos_integer()
  def previous(n), do: n - 1 # error[bad-return]: 0

  @spec flat([term()]) :: [term()]
  def flat(list), do: List.flatten(list)

  def unannotated(x), do: x + 1
end
