# The kinds of target that this project has.

set(IDLEGLOW_GLUE_FLAGS $<$<CONFIG:Release>:-Og>)

# Makes `path`, under the build folder, a link to `folder`.
function(idleglow_link_folder folder path)
  cmake_path(GET path PARENT_PATH parent)
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/${parent}")
  file(CREATE_LINK "${folder}" "${PROJECT_BINARY_DIR}/${path}" SYMBOLIC)
endfunction()

# idleglow_add_part(<name> [GLUE] [<source>...])
#
# The current folder as the library `<name>`: these sources, or else all but main.cpp. Its headers are included
# as "<name>/x.hpp", and only by targets that link it: that is how the build enforces which part may use which.
# GLUE marks code that is off the frame's path, and is compiled for a short build rather than for speed.
function(idleglow_add_part name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "GLUE" "" "")
  set(sources ${arg_UNPARSED_ARGUMENTS})
  if(NOT sources)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    list(FILTER sources EXCLUDE REGEX "/main.cpp$")
  endif()
  add_library(${name} STATIC ${sources})
  idleglow_link_folder("${CMAKE_CURRENT_SOURCE_DIR}" "parts/${name}/${name}")
  target_include_directories(${name} PUBLIC "${PROJECT_BINARY_DIR}/parts/${name}")
  target_compile_options(${name} PRIVATE ${IDLEGLOW_WARNINGS})
  if(arg_GLUE)
    target_compile_options(${name} PRIVATE ${IDLEGLOW_GLUE_FLAGS})
  endif()
endfunction()

# idleglow_optimise(<source>...)
#
# Marks the files of a GLUE part that loop over pixels.
function(idleglow_optimise)
  set_source_files_properties(${ARGN} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
endfunction()

# idleglow_add_builtin(<id> <source>...)
#
# A plugin that ships with the program. It is built as anyone else's is, and only put in another place.
function(idleglow_add_builtin id)
  idleglow_add_plugin(${id} ${ARGN})
  target_compile_options(${id} PRIVATE ${IDLEGLOW_WARNINGS})
  set_target_properties(${id} PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${IDLEGLOW_PLUGIN_DIR}")
  install(TARGETS ${id} LIBRARY DESTINATION "${IDLEGLOW_PLUGIN_DIR}" COMPONENT program)
endfunction()
