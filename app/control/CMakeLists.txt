idleglow_add_part(control GLUE)
target_link_libraries(control PUBLIC show library display server PRIVATE Qt6::Network)
set_target_properties(control PROPERTIES UNITY_BUILD_BATCH_SIZE 9)

add_subdirectory(mqtt)
