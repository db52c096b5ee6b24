defmodule Shop.Cart do
  @moduledoc "What a customer is about to buy."

  defstruct lines: []

  @type t :: %__MODULE__{lines: [{String.t(), pos_integer()}]}

  @spec add(t(), String.t(), pos_integer()) :: t()
  def add(%__MODULE__{} = cart, sku, count), do: %{cart | lines: [{sku, count} | cart.lines]}

  @spec total(t()) :: integer()
  def total(%__MODULE__{lines: lines}) do
    lines |> Enum.map(&line_total/1) |> Enum.sum()
  end

  defp line_total({sku, count}) do
    product = Shop.Catalog.find(sku)
    product.price * count
  end
end
