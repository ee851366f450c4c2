idleglow_add_benchmark(shaders SOURCES main.cpp ../../plugins/shaders/studio.cpp LINK shaders_rules Qt6::Test)
