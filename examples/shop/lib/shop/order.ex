defmodule Shop.Order do
  @moduledoc "A cart that has been paid for."

  defstruct [:status, :total]

  @type status :: :paid | :shipped | :refunded
  @type t :: %__MODULE__{status: status(), total: integer()}

  @spec place(Shop.Cart.t()) :: t()
  def place(cart), do: %__MODULE__{status: :paid, total: Shop.Cart.total(cart)}

  @spec refund(t()) :: {:ok, t()} | {:error, :shipped}
  def refund(%__MODULE__{status: :paid} = order), do: {:ok, %{order | status: :refunded}}
  def refund(%__MODULE__{status: :shipped}), do: {:error, :shipped}
  def refund(%__MODULE__{status: :refunded}), do: :already_refunded

  @spec label(status()) :: String.t()
  def label(:paid), do: "Paid"
  def label(:shipped), do: "On its way"
end
