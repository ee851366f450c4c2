idleglow_add_tests(packaging SOURCES completion_test.cpp installed_test.cpp sources_test.cpp)
target_compile_definitions(test-packaging PRIVATE "DATA_DIR=\"${CMAKE_INSTALL_DATADIR}\"")
add_dependencies(test-packaging man-page saver-entries) # and so the program and its plugins
