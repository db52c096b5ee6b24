vennet_library(lsp vennet_driver nlohmann_json::nlohmann_json)
target_compile_definitions(vennet_lsp PRIVATE VENNET_VERSION="${PROJECT_VERSION}")
