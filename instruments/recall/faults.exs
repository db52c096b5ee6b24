defmodule Recall.Faults do
  @moduledoc "Every single fault that can be planted in the functions of a source file."

  @typedoc "`plant.()` gives the whole tree with the fault in it."
  @type fault :: %{kind: atom(), line: integer(), change: String.t(), plant: function()}

  @definitions [:def, :defp]
  @left_alone [:quote, :@, :defmacro, :defmacrop, :defguard, :defguardp]

  @spec list(Macro.t()) :: [fault()]
  def list(tree), do: walk(tree, 0, false)

  @spec walk(Macro.t(), integer(), boolean()) :: [fault()]
  defp walk({name, _, [_ | _]}, _line, _in_body) when name in @left_alone, do: []

  defp walk({name, meta, [head, body]} = node, line, _in_body) when name in @definitions do
    line = meta[:line] || line
    below(body, line, true, &{name, meta, [head, &1]}) ++ in_head(node, line)
  end

  # The call after a pipe lacks its first argument, so it is not one to swap.
  defp walk({:|>, meta, [left, {name, call_meta, arguments}]} = node, line, true)
       when is_list(arguments) do
    line = call_meta[:line] || line

    here(node, line) ++
      below(left, line, true, &{:|>, meta, [&1, {name, call_meta, arguments}]}) ++
      below(arguments, line, true, &{:|>, meta, [left, {name, call_meta, &1}]})
  end

  defp walk({name, meta, arguments} = node, line, in_body) when is_list(arguments) do
    line = meta[:line] || line

    if(in_body or name == :__block__, do: here(node, line), else: []) ++
      below(name, line, in_body, &{&1, meta, arguments}) ++
      below(arguments, line, in_body, &{name, meta, &1})
  end

  defp walk({left, right} = pair, line, in_body) do
    (below(left, line, in_body, &{&1, right}) ++ below(right, line, in_body, &{left, &1}))
    |> Enum.concat(if in_body and not keyword_entry?(pair), do: here(pair, line), else: [])
  end

  defp walk(list, line, in_body) when is_list(list) do
    for {element, index} <- Enum.with_index(list),
        fault <- below(element, line, in_body, &List.replace_at(list, index, &1)),
        do: fault
  end

  defp walk(_leaf, _line, _in_body), do: []

  @spec in_head(Macro.t(), integer()) :: [fault()]
  defp in_head({kind, meta, [{name, head_meta, patterns}, body]}, line)
       when name != :when and is_list(patterns) do
    below(patterns, line, true, &{kind, meta, [{name, head_meta, &1}, body]})
  end

  defp in_head(_definition, _line), do: []

  @spec below(Macro.t(), integer(), boolean(), (Macro.t() -> Macro.t())) :: [fault()]
  defp below(part, line, in_body, rebuild) do
    for fault <- walk(part, line, in_body),
        do: %{fault | plant: fn -> rebuild.(fault.plant.()) end}
  end

  @spec here(Macro.t(), integer()) :: [fault()]
  defp here(node, line) do
    for {kind, changed, site, change} <- changes(node) do
      %{kind: kind, line: line_of(site) || line, change: change, plant: fn -> changed end}
    end
  end

  # Each is the kind, the changed node, the part whose line to report, and a description.
  @spec changes(Macro.t()) :: [{atom(), Macro.t(), Macro.t(), String.t()}]
  defp changes(node) do
    misspelt_keys(node) ++
      misspelt_tags(node) ++
      swaps(node) ++ dropped_clauses(node) ++ dropped_nil_checks(node) ++ not_unwrapped(node)
  end

  defp misspelt_keys({{:., dot, [{name, _, context} = map, key]}, meta, []} = node)
       when is_atom(name) and is_atom(context) and name != :__MODULE__ do
    changed = {{:., dot, [map, misspell(key)]}, meta, []}
    if meta[:no_parens], do: [{:key, changed, node, ".#{key} misspelt"}], else: []
  end

  defp misspelt_keys({:%{}, meta, pairs} = node) do
    for {{key, value}, index} when is_atom(key) <- Enum.with_index(pairs) do
      {:key, {:%{}, meta, List.replace_at(pairs, index, {misspell(key), value})}, node,
       "#{key}: misspelt"}
    end
  end

  defp misspelt_keys(_node), do: []

  defp misspelt_tags({tag, value}) when is_atom(tag),
    do: [{:tag, {misspell(tag), value}, value, "{:#{tag}, _} misspelt"}]

  defp misspelt_tags({:{}, meta, [tag | rest]} = node) when is_atom(tag),
    do: [{:tag, {:{}, meta, [misspell(tag) | rest]}, node, "{:#{tag}, ...} misspelt"}]

  defp misspelt_tags(_node), do: []

  defp swaps({name, meta, [first, second | rest]} = node) do
    if call?(name, length(rest) + 2) and not Keyword.keyword?(List.wrap(second)) do
      [{:swap, {name, meta, [second, first | rest]}, node, "swapped in #{excerpt(node)}"}]
    else
      []
    end
  end

  defp swaps(_node), do: []

  defp dropped_clauses({:case, meta, [subject, [do: [_, _ | _] = clauses]]}) do
    for {:->, _, [[pattern], _]} = clause <- clauses do
      {if(pattern == nil, do: :nil_check, else: :clause),
       {:case, meta, [subject, [do: List.delete(clauses, clause)]]}, clause,
       "dropped #{excerpt(pattern)} ->"}
    end
  end

  defp dropped_clauses({:__block__, meta, forms}) do
    counts = Enum.frequencies_by(forms, &defined_name/1)

    for {_, _, [head, _body]} = form <- forms,
        defined_name(form),
        counts[defined_name(form)] > 1 do
      {:clause, {:__block__, meta, List.delete(forms, form)}, form, "dropped #{excerpt(head)}"}
    end
  end

  defp dropped_clauses(_node), do: []

  defp dropped_nil_checks({:||, _, [value, _default]} = node),
    do: [{:nil_check, value, node, "dropped the || of #{excerpt(node)}"}]

  defp dropped_nil_checks({:&&, _, [{name, _, context}, value]} = node) when is_atom(context),
    do: [{:nil_check, value, node, "dropped #{name} &&"}]

  defp dropped_nil_checks({:if, _, [{name, _, context}, [{:do, value} | _]]} = node)
       when is_atom(context),
       do: [{:nil_check, value, node, "dropped if #{name}"}]

  defp dropped_nil_checks({:if, _, [{:=, _, _} = match, [{:do, value} | _]]} = node),
    do: [{:nil_check, {:__block__, [], [match, value]}, node, "dropped if of #{excerpt(match)}"}]

  defp dropped_nil_checks(_node), do: []

  defp not_unwrapped({operator, meta, [{:ok, inner}, value]} = node) when operator in [:=, :<-],
    do: [{:unwrap, {operator, meta, [inner, value]}, node, "no {:ok, _} in #{excerpt(node)}"}]

  defp not_unwrapped({:->, meta, [[{:ok, {_, _, context} = variable}], body]} = node)
       when is_atom(context),
       do: [{:unwrap, {:->, meta, [[variable], body]}, node, "no {:ok, _} in a clause"}]

  defp not_unwrapped({{:., dot, [module, :fetch!]}, meta, arguments} = node),
    do: [{:unwrap, {{:., dot, [module, :fetch]}, meta, arguments}, node, "fetch for fetch!"}]

  defp not_unwrapped(_node), do: []

  # A pair in the tree may be a tuple of the user's, or an entry of a keyword list or map.
  defp keyword_entry?({key, _value}), do: key not in [:ok, :error, :cont, :halt, :reply, :noreply]

  defp call?({:., _, [Access, _]}, _arity), do: false
  defp call?({:., _, [_module, _name]}, _arity), do: true

  defp call?(name, arity) do
    is_atom(name) and Macro.classify_atom(name) == :identifier and
      not Macro.operator?(name, arity) and not Macro.special_form?(name, arity) and
      not macro_exported?(Kernel, name, arity)
  end

  defp defined_name({kind, meta, [{:when, _, [head | _]}, body]}),
    do: defined_name({kind, meta, [head, body]})

  defp defined_name({kind, _, [{name, _, patterns}, _]})
       when kind in @definitions and is_list(patterns),
       do: {name, length(patterns)}

  defp defined_name(_form), do: nil

  defp misspell(name), do: String.to_atom("#{name}s")

  defp line_of({_, meta, _}), do: meta[:line]
  defp line_of(_literal), do: nil

  defp excerpt(node),
    do: node |> Macro.to_string() |> String.replace(~r/\s+/, " ") |> String.slice(0, 70)
end
