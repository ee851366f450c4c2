pkg_check_modules(xcb REQUIRED IMPORTED_TARGET xcb)

idleglow_add_plugin(saver-awkward awkward.cpp)
target_compile_options(saver-awkward PRIVATE -O0)
set_target_properties(saver-awkward PROPERTIES
  EXCLUDE_FROM_ALL ON LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/saver/plugins")

idleglow_add_tests(saver SOURCES entries_test.cpp hosted_test.cpp saver_test.cpp LINK PkgConfig::xcb)
add_dependencies(test-saver saver-awkward saver-entries test-card)
