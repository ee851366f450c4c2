idleglow_add_part(show GLUE
  performance.cpp players.cpp render_scale.cpp screens.cpp show.cpp show_recovery.cpp thumbnails.cpp ticker.cpp)
target_link_libraries(show PUBLIC host library)
