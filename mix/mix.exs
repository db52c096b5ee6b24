defmodule Vennet.MixProject do
  use Mix.Project

  def project do
    [
      app: :vennet,
      version: "0.1.0",
      elixir: "~> 1.14",
      description: "Runs the vennet type checker as `mix vennet`."
    ]
  end
end
