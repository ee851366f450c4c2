idleglow_add_benchmark(soak SOURCES soak.cpp)
