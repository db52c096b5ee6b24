vennet_test(report vennet_report)

file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/codes/*.md)
vennet_expect(explanations ${pages})
