pkg_check_modules(desktop_libraries REQUIRED IMPORTED_TARGET
  xcb xcb-composite xcb-damage xcb-dpms xcb-randr xcb-res xcb-screensaver xcb-shape)

idleglow_add_part(desktop)
target_link_libraries(desktop
  PUBLIC model Qt6::Core
  PRIVATE Qt6::DBus Qt6::Gui PkgConfig::desktop_libraries wayland)

add_subdirectory(setup)
