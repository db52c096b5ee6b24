defmodule Soundness.Operations do
  @moduledoc "What a program can do with a value, and ask about it."

  import Soundness.Types, only: [boolean: 0]

  @doc """
  Ways to use `x`, as source text and the type of the result. The same text may be listed for several
  members, and is safe for a union if it is listed for them all.
  """
  def uses(:integer),
    do: [{"x + 1", [:integer]}, {"rem(x, 2)", [:integer]}, {"<<x>>", [:binary]} | numeric()]

  def uses(:float), do: [{"x + 1", [:float]}, {"Float.round(x)", [:float]} | numeric()]
  def uses(:binary), do: [{"byte_size(x)", [:integer]}, {~S(x <> "s"), [:binary]}, printed()]
  def uses(:atom), do: [{"Atom.to_string(x)", [:binary]}, printed()]

  def uses({:atom, atom}) when is_boolean(atom),
    do: [{"not x", boolean()}, {"x and 1", [:integer, {:atom, false}]} | uses(:atom)]

  def uses({:atom, nil}), do: [{"x[:a]", [{:atom, nil}]} | uses(:atom)]
  def uses({:atom, _atom}), do: uses(:atom)

  def uses({:list, element} = list) do
    [
      {"length(x)", [:integer]},
      {"x ++ x", [list]},
      {"x ++ [1]", [{:list, [:integer | element]}]},
      {"[:a | x]", [{:list, [{:atom, :a} | element]}]},
      {"Enum.reverse(x)", [list]},
      {"Enum.reject(x, &is_nil/1)", [{:list, without(element, {:atom, nil})}]},
      {"Enum.filter(x, &is_integer/1)", [{:list, [:integer]}]},
      {"Enum.find(x, &is_binary/1)", [:binary, {:atom, nil}]},
      {"Enum.with_index(x)", [{:list, [{:tuple, [element, [:integer]]}]}]},
      {"List.first(x)", [{:atom, nil} | element]}
    ]
  end

  def uses({:tuple, parts}) do
    [{"tuple_size(x)", [:integer]}, {"put_elem(x, 0, 1)", [{:tuple, [[:integer] | tl(parts)]}]}] ++
      for {part, index} <- Enum.with_index(parts), do: {"elem(x, #{index})", part}
  end

  def uses({:map, openness, fields}) do
    with_integer =
      &[{:map, openness, [{&1, :required, [:integer]} | List.keydelete(fields, &1, 0)]}]

    [{"map_size(x)", [:integer]}, {"Map.put(x, :a, 1)", with_integer.(:a)}] ++
      Enum.flat_map(fields, fn
        {key, :required, type} ->
          [
            {"x.#{key}", type},
            {"Map.get(x, :#{key})", type},
            {"%{x | #{key}: 1}", with_integer.(key)}
          ]

        {key, :optional, type} ->
          [
            {"Map.get(x, :#{key})", [{:atom, nil} | type]},
            {"Map.get(x, :#{key}, 1)", [:integer | type]}
          ]
      end) ++
      for {key, _need, type} <- fields,
          openness == :closed,
          do: {"x[:#{key}]", [{:atom, nil} | type]}
  end

  def uses(_member), do: []

  @doc "Uses that fail for some values of the member, or whose result is not always of the type given."
  def risky_uses({:list, element} = list),
    do: [{"hd(x)", element}, {"tl(x)", [list]}, {"List.first(x)", element}]

  def risky_uses({:tuple, parts}), do: [{"elem(x, #{length(parts)})", [:term]}]

  def risky_uses({:map, _openness, fields}),
    do:
      for(
        {key, _need, type} <- fields,
        use <- ["x.", "Map.get(x, :"],
        do: {closed(use, key), type}
      )

  def risky_uses(:integer), do: [{"x / 2", [:integer]}]
  def risky_uses(_member), do: [{"x + 1", [:integer]}, {"byte_size(x)", [:integer]}]

  defp closed("x.", key), do: "x.#{key}"
  defp closed(call, key), do: "#{call}#{key})"

  defp numeric, do: [{"x / 2", [:float]}, {"round(x)", [:integer]}, printed()]
  defp printed, do: {~S("#{x}"), [:binary]}
  defp without([only], only), do: [only]
  defp without(type, member), do: type -- [member]

  @plain_tests ~w[is_integer(x) is_float(x) is_number(x) is_binary(x) is_atom(x) is_nil(x) is_boolean(x)
                  is_list(x) is_tuple(x) is_map(x) is_function(x)] ++
                 ["x == :a", "x != nil", "x == 1", "x === 1", "x > 0", "x in [:a, :b]", "x == []"]
  @raising_tests [
                   "tuple_size(x) == 2",
                   "elem(x, 0) == :a",
                   "is_integer(elem(x, 1))",
                   "length(x) == 1"
                 ] ++
                   ["is_map_key(x, :a)", "is_atom(x.b)", "byte_size(x) > 0", "x + 1 > 0", "not x"]

  # Each test with the function that runs it.
  defp single_tests do
    unquote(
      for text <- @plain_tests ++ @raising_tests do
        {text,
         Code.string_to_quoted!(
           "fn x when #{text} -> true; x when not (#{text}) -> false; _ -> :raises end"
         )}
      end
    )
  end

  @doc "A test of `x`, and a function that tells whether it gives true, gives false or raises."
  def random_test(may_raise?, depth \\ 2) do
    case :rand.uniform(if depth == 0, do: 3, else: 6) do
      roll when roll <= 3 ->
        Enum.random(
          Enum.reject(single_tests(), &(not may_raise? and elem(&1, 0) in @raising_tests))
        )

      4 ->
        {text, run} = random_test(may_raise?, depth - 1)
        {"not (#{text})", &with(answer when is_boolean(answer) <- run.(&1), do: not answer)}

      roll ->
        {operator, goes_on} = if roll == 5, do: {"and", true}, else: {"or", false}
        {left, run_left} = random_test(may_raise?, depth - 1)
        {right, run_right} = random_test(may_raise?, depth - 1)
        {"(#{left} #{operator} #{right})", &with(^goes_on <- run_left.(&1), do: run_right.(&1))}
    end
  end
end
