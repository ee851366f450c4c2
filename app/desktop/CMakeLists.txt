pkg_check_modules(desktop_libraries REQUIRED IMPORTED_TARGET xcb xcb-dpms xcb-randr xcb-res xcb-screensaver wayland-client)
if(NOT TARGET Qt6::GuiPrivate) # only Qt's platform interface gives a window's Wayland surface
  set(QT_NO_PRIVATE_MODULE_WARNING ON)
  find_package(Qt6 REQUIRED COMPONENTS GuiPrivate)
endif()
add_subdirectory(protocols)

idleglow_add_part(desktop GLUE)
target_link_libraries(desktop
  PUBLIC model Qt6::Core
  PRIVATE Qt6::DBus Qt6::GuiPrivate PkgConfig::desktop_libraries wayland_protocols)

add_subdirectory(audio)
add_subdirectory(setup)
