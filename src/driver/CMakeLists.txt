vennet_library(driver vennet_config vennet_check vennet_project vennet_ruby vennet_python)
vennet_embed(vennet_driver vennet::driver::formatter_script ${CMAKE_CURRENT_SOURCE_DIR}/format_specs.exs)
