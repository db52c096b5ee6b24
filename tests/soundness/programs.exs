defmodule Soundness.Programs do
  @moduledoc """
  Random functions with `$` signatures. The generator keeps a rough type for each variable so that most
  of its code is right, and now and then it slips on purpose.
  """

  alias Soundness.{Operations, Types}

  @slips_in_a_hundred 4
  @body_depth 3
  # What `term()` is taken apart into.
  @kinds [:integer, :float, :binary, :atom, {:list, [:term]}, {:tuple, [[:term], [:term]]}, :term]

  @doc "A function that may call `others`. Its `arrows` are pairs of parameter types and a result type."
  def function(name, others) do
    variables = Enum.random([[], [], [], ["a"], ["a", "b"]])
    scope = %{variables: [], functions: others}

    {arrows, clauses} =
      if variables == [] and :rand.uniform(3) == 1,
        do: overloaded(scope),
        else: plain(variables, scope)

    source = Code.format_string!(Enum.map_join(clauses, &"def #{name}#{&1}\nend\n"))
    %{name: name, arrows: arrows, source: "# $ #{signature(arrows, variables)}\n#{source}\n"}
  end

  defp signature(arrows, []) do
    Enum.map_join(arrows, " and ", fn {parameters, result} ->
      "((#{Enum.map_join(parameters, ", ", &Types.print/1)}) -> #{Types.print(result)})"
    end)
  end

  defp signature(arrows, variables),
    do: "#{signature(arrows, [])} when #{Enum.map_join(variables, ", ", &"#{&1}: term()")}"

  defp plain(variables, scope) do
    types =
      Enum.map(variables, &[{:variable, &1}]) ++
        for _ <- 1..Enum.random(1..2), do: Types.random(2, variables)

    names = Enum.map(types, fn _ -> fresh() end)
    result = Types.random(1, variables)
    body = expression(result, bind(scope, Enum.zip(names, types)), @body_depth)
    {[{types, result}], ["(#{Enum.join(names, ", ")}) do\n#{body}"]}
  end

  defp overloaded(scope) do
    arrows = for _ <- 1..2, do: {[Enum.take(Types.random(1), 1)], Types.random(1)}

    clauses =
      for {[[member]], result} <- arrows, {pattern, guard, bound} <- patterns(member) do
        "(#{pattern})#{guard} do\n#{expression(result, bind(scope, bound), @body_depth - 1)}"
      end

    {arrows, clauses}
  end

  defp expression(wanted, scope, 0) do
    case Enum.filter(scope.variables, fn {_name, type} -> fits?(type, wanted) end) do
      [] -> build(Enum.random(wanted), scope)
      fitting -> elem(Enum.random(fitting), 0)
    end
  end

  defp expression(wanted, %{variables: []} = scope, _depth), do: expression(wanted, scope, 0)

  defp expression(wanted, scope, depth) do
    # The latest variables are those that a pattern or test has just told something about.
    {name, type} = subject = Enum.random(Enum.take(scope.variables, 2))
    rest = &expression(wanted, bind(scope, &1), depth - 1)

    case {:rand.uniform(10), step(subject, scope)} do
      {roll, {text, result}} when roll <= 6 ->
        variable = fresh()
        "#{variable} = #{text}\n#{rest.([{variable, result}])}"

      {roll, _step} when rem(roll, 2) == 0 ->
        branch_on_test(name, spread(type), rest)

      _ ->
        branch_on_patterns(name, spread(type), rest)
    end
  end

  defp build(:integer, _scope), do: "2"
  defp build(:float, _scope), do: "2.5"
  defp build(:binary, _scope), do: ~S("text")
  defp build({:atom, atom}, _scope), do: inspect(atom)
  defp build({:list, element}, scope), do: "[#{expression(element, scope, 0)}]"

  defp build({:tuple, parts}, scope),
    do: "{#{Enum.map_join(parts, ", ", &expression(&1, scope, 0))}}"

  defp build({:function, from, to}, scope), do: lambda([from], to, scope)

  defp build({:map, _openness, fields}, scope) do
    entries =
      for {key, need, type} <- fields,
          not slips?(),
          need == :required or :rand.uniform(2) == 1,
          do: "#{key}: #{expression(type, scope, 0)}"

    "%{#{Enum.join(entries, ", ")}}"
  end

  defp build(_member, _scope), do: ":other"

  defp lambda(parameters, result, scope) do
    names = Enum.map(parameters, fn _ -> fresh() end)

    "fn #{Enum.join(names, ", ")} ->\n#{expression(result, bind(scope, Enum.zip(names, parameters)), 1)}\nend"
  end

  # An expression that uses the variable, and its type. Nil if there is none.
  defp step({name, type}, scope) do
    case {:rand.uniform(8), type} do
      {1, _type} when scope.functions != [] ->
        call(Enum.random(scope.functions), scope)

      {2, _type} ->
        {"#{name} || 1", Enum.uniq([:integer | type -- [{:atom, nil}, {:atom, false}]])}

      {roll, [{:list, element}]} when roll <= 6 ->
        traverse(name, element, scope)

      {_roll, [{:function, from, to}]} ->
        {"#{name}.(#{expression(from, scope, 0)})", to}

      _ ->
        operate(name, type)
    end
  end

  defp call(%{name: name, arrows: arrows}, scope) do
    instances = %{"a" => Types.random(1), "b" => Types.random(0)}
    {parameters, result} = Enum.random(arrows)

    arguments =
      Enum.map_join(parameters, ", ", &expression(Types.substitute(&1, instances), scope, 0))

    {"#{name}(#{arguments})", Types.substitute(result, instances)}
  end

  defp traverse(name, element, scope) do
    result = Types.random(1)
    each = fresh()

    case :rand.uniform(3) do
      1 ->
        {"Enum.map(#{name}, #{lambda([element], result, scope)})", [{:list, result}]}

      2 ->
        {"Enum.reduce(#{name}, #{expression(result, scope, 0)}, #{lambda([element, result], result, scope)})",
         result}

      3 ->
        {"for #{each} <- #{name} do\n#{expression(result, bind(scope, [{each, element}]), 1)}\nend",
         [{:list, result}]}
    end
  end

  defp operate(name, type) do
    uses = Enum.flat_map(type, &Operations.uses/1)

    safe =
      for {text, results} <- Enum.group_by(uses, &elem(&1, 0), &elem(&1, 1)),
          length(results) == length(type),
          do: {text, Enum.uniq(Enum.concat(results))}

    choices = if slips?(), do: uses ++ Enum.flat_map(type, &Operations.risky_uses/1), else: safe
    with [{text, result}] <- Enum.take_random(choices, 1), do: {about(text, name), result}
  end

  defp branch_on_test(name, type, rest) do
    in_guard? = :rand.uniform(2) == 1
    {text, run} = Operations.random_test(in_guard?)
    test = about(text, name)

    [yes, no] =
      for passes? <- [true, false] do
        reaching =
          Enum.filter(type, fn member ->
            Enum.any?(Types.samples([member]), &(run.(&1) == true == passes?))
          end)

        rest.([{name, if(reaching == [], do: type, else: forget_one(reaching))}])
      end

    if in_guard?,
      do: "case #{name} do\n#{name} when #{test} ->\n#{yes}\n#{name} ->\n#{no}\nend",
      else: "if #{test} do\n#{yes}\nelse\n#{no}\nend"
  end

  defp branch_on_patterns(name, type, rest) do
    clauses =
      for member <- type,
          {pattern, guard, bound} <- patterns(member),
          do: "#{pattern}#{guard} ->\n#{rest.(bound ++ [{name, [member]}])}\n"

    "case #{name} do\n#{forget_one(clauses)}end"
  end

  # Clause heads that cover the member together, each with the variables that it binds.
  defp patterns({:atom, atom}), do: [{inspect(atom), "", []}]

  defp patterns({:list, element} = list) do
    [head, tail] = [fresh(), fresh()]
    [{"[]", "", []}, {"[#{head} | #{tail}]", "", [{head, element}, {tail, [list]}]}]
  end

  defp patterns({:tuple, parts}) do
    named =
      Enum.map(parts, fn
        [{:atom, tag}] -> {inspect(tag), nil}
        part -> {fresh(), part}
      end)

    [{"{#{Enum.map_join(named, ", ", &elem(&1, 0))}}", "", Enum.filter(named, &elem(&1, 1))}]
  end

  defp patterns({:map, _openness, [{key, need, type} | _fields]}) do
    value = fresh()

    [
      {"%{#{key}: #{value}}", "", [{value, type}]}
      | if(need == :optional, do: [{"%{}", "", []}], else: [])
    ]
  end

  defp patterns(member) do
    name = fresh()

    guard =
      case member do
        {:function, _from, _to} -> " when is_function(#{name})"
        kind when kind in [:integer, :float, :binary, :atom] -> " when is_#{kind}(#{name})"
        _unknown -> ""
      end

    [{name, guard, [{name, [member]}]}]
  end

  defp spread(type),
    do: if(:term in type, do: Enum.take_random(@kinds -- [:term], 2) ++ [:term], else: type)

  defp fits?(type, wanted), do: Types.within?(forget_one(type), wanted)

  defp forget_one([_, _ | _] = list),
    do: if(slips?(), do: list -- [Enum.random(list)], else: list)

  defp forget_one(list), do: list
  defp slips?, do: :rand.uniform(100) <= @slips_in_a_hundred
  defp about(text, name), do: String.replace(text, ~r/\bx\b/, name)

  defp bind(scope, variables),
    do: %{scope | variables: Enum.uniq_by(variables ++ scope.variables, &elem(&1, 0))}

  defp fresh do
    count = Process.get(:variables, 0) + 1
    Process.put(:variables, count)
    "v#{count}"
  end
end
