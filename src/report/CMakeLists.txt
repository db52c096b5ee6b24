vennet_library(report vennet_base nlohmann_json::nlohmann_json)

file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/codes/*.md)
vennet_embed(vennet_report vennet::report::code_pages ${pages})
target_compile_definitions(vennet_report PRIVATE VENNET_VERSION="${PROJECT_VERSION}")
