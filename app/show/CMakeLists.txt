idleglow_add_part(show GLUE)
target_link_libraries(show PUBLIC host library)
idleglow_optimise(dimmer.cpp flash_probes.cpp flash_watch.cpp frame_average.cpp)

add_subdirectory(sound)
