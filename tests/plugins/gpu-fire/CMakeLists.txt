idleglow_add_tests(gpu-fire SOURCES fire_test.cpp gl_context.cpp plugin_test.cpp shapes_test.cpp LINK gpu_fire_rules)
add_dependencies(test-gpu-fire gpu-fire)
