idleglow_add_part(control GLUE
  command_table.cpp input_commands.cpp last_show.cpp library_commands.cpp reference.cpp script.cpp show_commands.cpp
  theatre.cpp announcer.cpp credentials.cpp doorway.cpp inbox.cpp lan_address.cpp picture_commands.cpp previews.cpp
  remote.cpp remote_commands.cpp)
target_link_libraries(control PUBLIC show library display server PRIVATE Qt6::Network)
set_target_properties(control PROPERTIES UNITY_BUILD_BATCH_SIZE 9)
