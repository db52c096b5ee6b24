vennet_test(types vennet_notation)
