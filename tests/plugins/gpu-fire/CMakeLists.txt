idleglow_add_tests(gpu-fire SOURCES fire_test.cpp gl_context.cpp shapes_test.cpp LINK gpu_fire_rules)
