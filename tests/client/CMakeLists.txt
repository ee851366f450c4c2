idleglow_add_plugin(awkward awkward.cpp)
target_compile_options(awkward PRIVATE -O0)
set_target_properties(awkward PROPERTIES
  EXCLUDE_FROM_ALL ON LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/awkward")

idleglow_add_tests(client
  SOURCES access_test.cpp controls_test.cpp pairing_test.cpp panel_test.cpp rules_test.cpp
  LINK client display)
add_dependencies(test-client awkward idleglow idleglow-runner test-card)
