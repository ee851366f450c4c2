idleglow_add_benchmark(terminal-bytes SOURCES terminal_bytes.cpp LINK display ray_tracer_rules)
