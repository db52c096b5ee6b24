vennet_fuzzer(notation fuzz/notation.cc fuzz/seeds vennet_notation)
