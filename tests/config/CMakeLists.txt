vennet_test(config vennet_config)
vennet_expect(configuration_page ${PROJECT_SOURCE_DIR}/docs/configuration.md)
vennet_fuzzer(filters fuzz/filters.cc fuzz/seeds vennet_config)
