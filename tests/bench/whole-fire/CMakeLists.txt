add_library(count-frames MODULE EXCLUDE_FROM_ALL count_frames.c)
target_link_libraries(count-frames PRIVATE ${CMAKE_DL_LIBS})

idleglow_add_benchmark(whole-fire SOURCES whole_fire.cpp)
add_dependencies(bench-whole-fire count-frames)
target_compile_definitions(bench-whole-fire PRIVATE "COUNT_FRAMES=\"$<TARGET_FILE:count-frames>\"")
