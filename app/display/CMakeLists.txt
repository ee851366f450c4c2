pkg_check_modules(display_libraries REQUIRED IMPORTED_TARGET xcb xcb-present)

idleglow_add_part(display)
target_link_libraries(display
  PUBLIC gpu Qt6::Widgets
  PRIVATE wayland Qt6::GuiPrivate Qt6::OpenGLWidgets PkgConfig::display_libraries Threads::Threads)
idleglow_optimise(terminal/cell_picture.cpp terminal/cell_planes.cpp terminal/glyph_fit.cpp terminal/monochrome.cpp terminal/palette.cpp
  terminal/screen_encoder.cpp)
