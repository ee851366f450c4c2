# Where things are installed. The program finds its other parts from its own place in <prefix>/bin, so every
# folder is relative to the prefix. That lets an installation be moved, and the build folder stand in for one.

if(CMAKE_INSTALL_PREFIX STREQUAL "/") # which GNUInstallDirs would turn into usr/bin and so on
  set(CMAKE_INSTALL_PREFIX /usr)
endif()
include(GNUInstallDirs)

foreach(kind BINDIR LIBDIR LIBEXECDIR INCLUDEDIR DATADIR)
  cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_${kind} BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}" OUTPUT_VARIABLE relative)
  if(relative MATCHES "^\\.\\.")
    message(FATAL_ERROR "CMAKE_INSTALL_${kind} must be inside CMAKE_INSTALL_PREFIX, ${CMAKE_INSTALL_PREFIX}")
  endif()
  string(REGEX REPLACE "/$" "" CMAKE_INSTALL_${kind} "${relative}")
endforeach()
if(NOT CMAKE_INSTALL_BINDIR STREQUAL "bin")
  message(FATAL_ERROR "CMAKE_INSTALL_BINDIR must be bin; to have the program elsewhere too, make a link to it")
endif()

set(IDLEGLOW_RUNNER_DIR "${CMAKE_INSTALL_LIBEXECDIR}/idleglow")
set(IDLEGLOW_PLUGIN_DIR "${CMAKE_INSTALL_LIBDIR}/idleglow/plugins")

# The packages are the components `program` and `sdk`, and nothing may fall between them.
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
# A library from outside the system's folders, such as a Qt of your own, is still found once installed.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
