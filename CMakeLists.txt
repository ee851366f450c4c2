cmake_minimum_required(VERSION 3.25)
project(idleglow VERSION 0.2.0 DESCRIPTION "A live visualiser, screensaver and kiosk display" LANGUAGES C CXX)

option(IDLEGLOW_TESTS "Add the targets `tests` and `benchmarks`" OFF)
option(IDLEGLOW_WERROR "Make warnings in the source errors" OFF)
option(IDLEGLOW_QUICK_BUILD "Optimise only the code on the frame's path, for a shorter build" OFF)

include(cmake/places.cmake)
include(cmake/toolchain.cmake)
include(cmake/targets.cmake)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

add_subdirectory(sdk)
add_subdirectory(plugins)
add_subdirectory(server)
add_subdirectory(app)
add_subdirectory(packaging)

if(IDLEGLOW_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
