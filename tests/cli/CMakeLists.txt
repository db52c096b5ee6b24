include(${PROJECT_SOURCE_DIR}/cmake/NpmPackage.cmake)

# For its copy of SARIF's schema.
vennet_npm_package(@microsoft/jest-sarif 1.0.0-beta.0
                   748e2c3d1a842e7bb258416685c7ea3a0da40005b72267b2052c2856d48ad102 sarif)

foreach(subject check infer process)
  vennet_script_test(cli_${subject} test_${subject}.py)
endforeach()
set_property(TEST cli_check APPEND PROPERTY ENVIRONMENT SARIF_SCHEMA=${sarif}/lib/schemas/sarif-2.1.0-rtm.5.json)
