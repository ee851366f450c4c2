idleglow_add_part(control GLUE
  command_table.cpp input_commands.cpp library_commands.cpp script.cpp show_commands.cpp theatre.cpp)
target_link_libraries(control PUBLIC show library display)
