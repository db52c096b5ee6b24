vennet_script_test(install test_install.py)
set_property(TEST install APPEND PROPERTY ENVIRONMENT BUILD=${PROJECT_BINARY_DIR})
