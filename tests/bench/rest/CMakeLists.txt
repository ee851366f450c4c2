idleglow_add_benchmark(rest SOURCES rest.cpp)
