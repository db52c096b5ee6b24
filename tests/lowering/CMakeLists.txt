vennet_test(lowering vennet_project)
