idleglow_add_benchmark(crowd SOURCES crowd.cpp)
