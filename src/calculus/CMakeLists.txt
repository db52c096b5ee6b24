vennet_library(calculus vennet_types vennet_syntax absl::strings)
