add_library(test_support STATIC EXCLUDE_FROM_ALL live.cpp measure.cpp program.cpp)
target_include_directories(test_support PUBLIC ..)
target_link_libraries(test_support PUBLIC Qt6::Gui Qt6::WebSockets)
target_compile_options(test_support PRIVATE -O0)
target_compile_definitions(test_support PRIVATE
  "BUILD_DIR=\"${PROJECT_BINARY_DIR}\"" "SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")

add_library(test_main STATIC EXCLUDE_FROM_ALL suite.cpp)
target_link_libraries(test_main PUBLIC test_support Qt6::Test Qt6::Widgets)
target_compile_options(test_main PRIVATE -O0)

idleglow_add_plugin(test-card test_card.cpp)
target_compile_options(test-card PRIVATE -O1)
set_target_properties(test-card PROPERTIES
  EXCLUDE_FROM_ALL ON LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/card")
add_dependencies(tests test-card)
add_dependencies(benchmarks test-card)
