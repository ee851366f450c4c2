idleglow_add_part(show GLUE)
target_link_libraries(show PUBLIC host library)
