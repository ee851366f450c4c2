pkg_check_modules(desktop_libraries REQUIRED IMPORTED_TARGET xcb xcb-dpms xcb-screensaver wayland-client)

idleglow_add_part(desktop GLUE)
target_link_libraries(desktop PUBLIC model PRIVATE Qt6::DBus Qt6::Gui PkgConfig::desktop_libraries)

add_subdirectory(audio)
