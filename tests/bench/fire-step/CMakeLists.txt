idleglow_add_benchmark(fire-step SOURCES fire_step.cpp LINK doom_fire_plain)
