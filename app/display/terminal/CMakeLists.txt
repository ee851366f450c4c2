set(per_cell cell_picture.cpp glyph_fit.cpp monochrome.cpp palette.cpp screen_encoder.cpp)
target_sources(display PRIVATE ${per_cell}
  abilities.cpp captions.cpp input_parser.cpp key_holds.cpp key_names.cpp link_pacer.cpp posix_terminal.cpp
  terminal_controls.cpp terminal_display.cpp terminal_link.cpp)
set_source_files_properties(${per_cell} TARGET_DIRECTORY display PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
