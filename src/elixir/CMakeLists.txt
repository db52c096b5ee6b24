vennet_library(elixir vennet_beam)
