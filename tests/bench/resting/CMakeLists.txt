idleglow_add_benchmark(resting SOURCES resting.cpp)
