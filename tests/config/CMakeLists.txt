vennet_test(config vennet_config)
