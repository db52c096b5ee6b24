find_library(DEFLATE_LIBRARY NAMES libdeflate.a deflate REQUIRED)
vennet_library(beam vennet_core vennet_notation ${DEFLATE_LIBRARY})
