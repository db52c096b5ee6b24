include(${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
vennet_library(project vennet_elixir vennet_erlang TBB::tbb)
vennet_embed(vennet_project vennet::project::loose_script ${CMAKE_CURRENT_SOURCE_DIR}/compile_loose.exs)
