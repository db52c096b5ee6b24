vennet_library(types vennet_base absl::function_ref)
