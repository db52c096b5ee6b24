vennet_library(erlang vennet_beam)
