vennet_test(beam vennet_project)
vennet_fuzzer(beam fuzz/beam.cc fuzz/seeds vennet_project)
