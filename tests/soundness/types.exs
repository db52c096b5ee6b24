defmodule Soundness.Types do
  @moduledoc """
  Random types and their values. A type is a list of members, read as their union. Nothing here shares
  code with the engine: a type means the values that `holds?/2` accepts.
  """

  @most_samples 16
  @leaves [:integer, :integer, :float, :binary, :atom, {:atom, :a}, {:atom, :b}, {:atom, nil}]
  @terms [1, 1.0, "s", <<1::3>>, :a, nil, false, [], [1], [1 | 2], {}, {:a, 1}, %{}, %{a: :b}]
  # One instance of each variable. A polymorphic function must be right for it as for any other.
  @instances %{"a" => [7, :of_a, false], "b" => [0.75, "of b", {:of_b}]}

  def boolean, do: [{:atom, true}, {:atom, false}]

  def random(depth, variables \\ []) do
    count = Enum.random([1, 1, 2, 2, 3])
    Enum.uniq(Enum.flat_map(1..count, fn _ -> random_members(depth, variables) end))
  end

  defp random_members(depth, variables) do
    part = fn -> random(depth - 1, variables) end

    case :rand.uniform(if depth == 0, do: 12, else: 24) do
      roll when roll <= 4 and variables != [] -> [{:variable, Enum.random(variables)}]
      roll when roll <= 10 -> [Enum.random(@leaves)]
      11 -> boolean()
      12 -> [Enum.random([:term, :integer])]
      roll when roll <= 15 -> [{:tuple, [[{:atom, Enum.random([:a, :b])}], part.()]}]
      16 -> [{:tuple, for(_ <- 1..Enum.random(1..3), do: part.())}]
      roll when roll <= 19 -> [{:list, part.()}]
      roll when roll <= 23 -> [{:map, Enum.random([:open, :closed]), random_fields(part)}]
      24 -> [{:function, part.(), part.()}]
    end
  end

  defp random_fields(part) do
    for key <- Enum.take_random([:a, :b], Enum.random(1..2)),
        do: {key, Enum.random([:required, :required, :optional]), part.()}
  end

  def substitute(type, instances), do: Enum.flat_map(type, &replace(&1, instances))

  defp replace({:variable, name}, instances), do: instances[name]

  defp replace({:tuple, parts}, instances),
    do: [{:tuple, Enum.map(parts, &substitute(&1, instances))}]

  defp replace({:list, element}, instances), do: [{:list, substitute(element, instances)}]

  defp replace({:map, openness, fields}, instances),
    do: [
      {:map, openness,
       for({key, need, type} <- fields, do: {key, need, substitute(type, instances)})}
    ]

  defp replace({:function, from, to}, instances),
    do: [{:function, substitute(from, instances), substitute(to, instances)}]

  defp replace(member, _instances), do: [member]

  def print(type), do: Enum.map_join(type, " or ", &print_member/1)

  defp print_member({:atom, atom}), do: inspect(atom)
  defp print_member({:variable, name}), do: name
  defp print_member({:tuple, parts}), do: "{#{Enum.map_join(parts, ", ", &print/1)}}"
  defp print_member({:list, element}), do: "list(#{print(element)})"
  defp print_member({:function, from, to}), do: "((#{print(from)}) -> #{print(to)})"
  defp print_member({:map, :open, fields}), do: "%{..., #{print_fields(fields)}}"
  defp print_member({:map, :closed, fields}), do: "%{#{print_fields(fields)}}"
  defp print_member(name), do: "#{name}()"

  defp print_fields(fields) do
    Enum.map_join(fields, ", ", fn
      {key, :required, type} -> "#{key}: #{print(type)}"
      {key, :optional, type} -> "#{key}: if_set(#{print(type)})"
    end)
  end

  def holds?(type, value), do: Enum.any?(type, &member?(&1, value))

  defp member?(:term, _value), do: true
  defp member?(:integer, value), do: is_integer(value)
  defp member?(:float, value), do: is_float(value)
  defp member?(:binary, value), do: is_binary(value)
  defp member?(:atom, value), do: is_atom(value)
  defp member?({:atom, atom}, value), do: value === atom
  defp member?({:variable, name}, value), do: value in @instances[name]
  defp member?({:list, _element}, []), do: true

  defp member?({:list, element} = list, [head | tail]),
    do: holds?(element, head) and member?(list, tail)

  defp member?({:tuple, parts}, value) when tuple_size(value) == length(parts),
    do: Enum.all?(Enum.zip_with(parts, Tuple.to_list(value), &holds?/2))

  defp member?({:map, openness, fields}, %{} = value) do
    (openness == :open or Map.keys(value) -- Enum.map(fields, &elem(&1, 0)) == []) and
      Enum.all?(fields, fn {key, need, type} ->
        if is_map_key(value, key), do: holds?(type, value[key]), else: need == :optional
      end)
  end

  defp member?({:function, from, to}, value) when is_function(value, 1) do
    Enum.all?(samples(from), &holds?(to, value.(&1)))
  rescue
    _error -> false
  end

  defp member?(_member, _value), do: false

  @doc "Whether each sample of `type` is in `wanted`. It errs towards yes, which makes near misses."
  def within?(type, wanted), do: Enum.all?(samples(type), &holds?(wanted, &1))

  def samples(type), do: Enum.flat_map(type, &samples_of/1)

  defp samples_of(:term), do: @terms
  defp samples_of(:integer), do: [0, 1, -3]
  defp samples_of(:float), do: [1.0, -0.5]
  defp samples_of(:binary), do: ["", "s"]
  defp samples_of(:atom), do: [:a, :b, :other, nil, false]
  defp samples_of({:atom, atom}), do: [atom]
  defp samples_of({:variable, name}), do: @instances[name]

  defp samples_of({:tuple, parts}),
    do: Enum.map(combinations(Enum.map(parts, &samples/1)), &List.to_tuple/1)

  defp samples_of({:list, element}) do
    elements = samples(element)
    [[], elements | Enum.map(Enum.take_random(elements, 4), &[&1])]
  end

  defp samples_of({:map, openness, fields}) do
    entries =
      for {key, need, type} <- fields,
          do: if(need == :optional, do: [%{}], else: []) ++ Enum.map(samples(type), &%{key => &1})

    unlisted = Map.drop(%{a: "open", b: 2.5, c: []}, Enum.map(fields, &elem(&1, 0)))
    others = if openness == :open, do: [%{}, unlisted], else: [%{}]
    for maps <- combinations([others | entries]), do: Enum.reduce(maps, &Map.merge/2)
  end

  defp samples_of({:function, from, to}) do
    for result <- Enum.take_random(samples(to), 4) do
      fn argument -> if holds?(from, argument), do: result, else: raise(ArgumentError) end
    end
  end

  @doc "Some of the ways to take one value from each list."
  def combinations(lists, most \\ @most_samples) do
    List.foldr(lists, [[]], fn values, tails ->
      Enum.take_random(for(value <- values, tail <- tails, do: [value | tail]), most)
    end)
  end
end
