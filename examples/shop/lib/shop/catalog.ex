defmodule Shop.Catalog do
  @moduledoc "What is for sale. Prices are in cents."

  def find("tea"), do: %{name: "Green tea", price: 450}
  def find("mug"), do: %{name: "Mug", price: 1200}
  def find(_sku), do: nil
end
