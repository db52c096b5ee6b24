find_package(tomlplusplus REQUIRED)

vennet_library(config vennet_report)
target_link_libraries(vennet_config PRIVATE tomlplusplus::tomlplusplus)
