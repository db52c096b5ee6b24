vennet_test(syntax vennet_syntax)
