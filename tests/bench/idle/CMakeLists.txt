idleglow_add_benchmark(idle SOURCES idle.cpp)
