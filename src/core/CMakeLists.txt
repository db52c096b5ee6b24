vennet_library(core vennet_base)
