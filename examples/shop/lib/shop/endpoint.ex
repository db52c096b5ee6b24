defmodule Shop.Endpoint do
  @moduledoc "Where the shop listens."

  def url, do: "http://localhost:#{port()}"

  def port do
    raw = System.get_env("PORT")
    String.to_integer(raw)
  end
end
