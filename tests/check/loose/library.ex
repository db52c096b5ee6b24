# What the standard library's functions give for the arguments that they are given.
defmodule Library.Lists do
  def second(text), do: text |> String.split("/") |> Enum.at(1) |> String.upcase() # warning[unhandled-value]: nil
  def first(text), do: text |> String.split("/") |> Enum.at(0) |> String.upcase()
  def by_position, do: Enum.at([1, "two", :three], 1) + 1 # error[bad-argument]: "two"
  def first_admin(users), do: List.first(Enum.filter(users, & &1.admin)).name # warning[unhandled-value]: nil
  def first_name(users), do: List.first(users).name
  def initial(name), do: name |> String.trim() |> String.first() |> String.upcase() # warning[unhandled-value]: nil
  def known_initial(name) when is_binary(name) and name != "", do: name |> String.first() |> String.upcase()

  def counted(text) do
    parts = String.split(text, "/")
    if Enum.count(parts) == 2, do: String.upcase(Enum.at(parts, 1)), else: text
  end

  def cached(table, key) do
    case :ets.lookup(table, key) do
      [{^key, value}] -> value
      nil -> :miss # warning[dead-clause]
    end
  end

  def tally(rows) do
    Enum.reduce(rows, {[], 0}, fn row, {kept, skipped} -> # warning[missing-clause]
      if row == "", do: {kept, skipped + 1}, else: [row | kept]
    end)
  end

  def unwrapped(texts), do: texts |> Enum.map(&Date.from_iso8601/1) |> Enum.map(fn {:ok, date} -> date end)
end

defmodule Library.Maps do
  def dropped(id), do: Map.drop(%{id: id, secret: "s"}, [:secret]).secret # error[missing-key]
  def taken(id), do: Map.take(%{id: id, secret: "s"}, [:id, :other]).secret # error[missing-key]
  def kept(id), do: Map.take(%{id: id, secret: "s"}, [:id, :other]).id
  def unknown(map), do: Map.take(map, [:id]).id
end

defmodule Library.Tasks do
  def sizes(bodies), do: bodies |> Task.async_stream(&byte_size/1) |> Enum.sum() # warning[unhandled-value]: {:ok,

  def waited(fun) do
    task = Task.async(fun)

    case Task.yield(task, 50) || Task.shutdown(task) do # warning[missing-clause]: nil
      {:ok, result} -> result
      {:exit, _} -> nil
    end
  end

  def by_name(module) do
    case module |> Task.async(:run, []) |> Task.yield() do
      {:ok, result} -> result
      _ -> nil
    end
  end
end
