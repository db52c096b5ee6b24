[inputs: ["mix/mix.exs", "mix/lib/**/*.ex", "examples/shop/lib/**/*.ex", "src/*/*.exs", "instruments/**/*.exs", "tests/soundness/*.exs"]]
