target_sources(display PRIVATE file_display.cpp)
