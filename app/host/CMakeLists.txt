idleglow_add_part(host GLUE
  assets.cpp catalog.cpp log_relay.cpp plugin_file.cpp posix_process.cpp runner_process.cpp running_effect.cpp
  scan.cpp scan_cache.cpp set_aside.cpp)
target_link_libraries(host PUBLIC model Qt6::Core)
