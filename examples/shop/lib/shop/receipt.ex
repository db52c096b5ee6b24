defmodule Shop.Receipt do
  @moduledoc "What the customer takes home."

  def print(cart) do
    order = Shop.Order.place(cart)
    "#{Shop.Order.label(order.status)}: #{order.totl} cents"
  end
end
