pkg_check_modules(display_libraries REQUIRED IMPORTED_TARGET libjpeg libpng)

idleglow_add_part(display GLUE
  cell_painter.cpp compositor.cpp encoders.cpp file_display.cpp glyph_masks.cpp row_scaler.cpp)
target_link_libraries(display PUBLIC model PRIVATE Qt6::Gui PkgConfig::display_libraries)
idleglow_optimise(cell_painter.cpp encoders.cpp row_scaler.cpp)
