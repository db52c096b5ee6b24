vennet_test(calculus vennet_calculus)
vennet_fuzzer(funsub fuzz/funsub.cc fuzz/seeds vennet_calculus)
