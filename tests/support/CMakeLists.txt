add_library(test_support STATIC EXCLUDE_FROM_ALL live.cpp measure.cpp program.cpp)
target_include_directories(test_support PUBLIC ..)
target_link_libraries(test_support PUBLIC Qt6::Gui Qt6::WebSockets)
target_compile_options(test_support PRIVATE -O0)
target_compile_definitions(test_support PRIVATE
  "BUILD_DIR=\"${PROJECT_BINARY_DIR}\"" "SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")

add_library(test_main STATIC EXCLUDE_FROM_ALL suite.cpp)
target_link_libraries(test_main PUBLIC test_support Qt6::Test)
target_compile_options(test_main PRIVATE -O0)
