[inputs: ["mix/mix.exs", "mix/lib/**/*.ex", "examples/shop/lib/**/*.ex", "src/driver/*.exs"]]
