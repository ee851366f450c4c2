target_sources(display PRIVATE
  draft_file.cpp ffmpeg.cpp file_display.cpp progress_bar.cpp video_file.cpp video_format.cpp)
target_link_libraries(display PRIVATE Threads::Threads)
