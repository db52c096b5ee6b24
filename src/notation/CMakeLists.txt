vennet_library(notation vennet_types absl::strings)
