# Private functions, against what all their callers pass.
defmodule Callers.Order do
  defstruct [:id, :total, lines: []]

  def receipt(%__MODULE__{} = order, style), do: render(order, style)

  # Too large to be evaluated again for a call, and it reads the field in one branch alone.
  defp render(order, style) do
    heading = ["Order ", Integer.to_string(order.id), ", in the style ", Atom.to_string(style), "\n"]
    lines = for {name, price} <- order.lines, do: [String.pad_trailing(name, 20), Float.to_string(price)]
    rule = String.duplicate("-", max(IO.iodata_length(heading), 20)) <> String.duplicate(" ", length(lines))

    case style do
      :full -> [heading, rule, lines, rule, Float.to_string(order.totl)] # error[missing-key]: :total
      _ -> [heading, rule, lines]
    end
  end

  def describe(text), do: outcome(parsed(text))

  defp parsed(text), do: if(text == "", do: {:error, :empty}, else: {:ok, text})

  defp outcome({:ok, text}), do: text
  defp outcome({:failure, reason}), do: reason # warning[dead-clause]
  defp outcome(_), do: nil
end

defmodule Callers.Quiet do
  @mode :fast

  def words(text), do: text |> String.split(" ") |> joined()

  # A helper may be written for more than it is given.
  defp joined([]), do: ""
  defp joined(nil), do: ""
  defp joined(words), do: Enum.join(words, "-")

  def speed, do: speed(@mode)

  defp speed(:fast), do: 2
  defp speed(:slow), do: 1

  def checked(value), do: checked_tag(tagged(value))

  defp tagged(value), do: if(value, do: {:ok, value}, else: {:error, :missing})
  defp checked_tag({:error, reason}), do: Mix.raise("failed: #{reason}")
  defp checked_tag({:ok, value}), do: value

  def steps(count), do: step({:start, count})

  defp step({:start, count}), do: step({:running, count})
  defp step({:running, 0}), do: :done
  defp step({:running, count}), do: step({:running, count - 1})

  def escapes(pid), do: {tag({:first, pid}), &tag/1}

  defp tag({:first, _}), do: 1
  defp tag({:second, _}), do: 2
end

defmodule Callers.Recursion do
  def count(bytes), do: count(bytes, 0)

  defp count(<<_, rest::bits>>, seen), do: count(seen, rest) # error[bad-argument]: bitstring()
  defp count(<<>>, seen), do: seen + 1

  def visit([head | _], fun), do: visit(head, fun)
  def visit(leaf, fun), do: fun.(leaf)

  def swapped(list) when is_list(list), do: visit(&Function.identity/1, list) # error[bad-argument]
end

defmodule Loose.Automaton do
  for state <- 0..79 do
    name = :"state_#{state}"
    def unquote(name)([_ | rest]), do: unquote(:"state_#{rem(state + 1, 80)}")(rest)
    def unquote(name)([]), do: unquote(if rem(state, 40) == 39, do: {:ok, state}, else: :stuck)
  end

  def handled(input) do
    case state_0(input) do
      {:ok, state} -> state
      :stuck -> 0
    end
  end

  def as_text(input), do: String.length(state_0(input)) # error[bad-argument]
end
