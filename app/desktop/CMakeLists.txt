idleglow_add_part(desktop GLUE)
target_link_libraries(desktop PUBLIC model PRIVATE Qt6::Core)

add_subdirectory(audio)
