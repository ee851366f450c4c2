# idleglow_add_plugin(<name> [STANDALONE] <source>...)
#
# Builds <name>.so, which exports idleglow_entry alone and has no undefined symbols.
# STANDALONE links the C++ runtime into it, so that the one file can be shared.
function(idleglow_add_plugin name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "STANDALONE" "" "")
  set(map "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/plugin.map")
  add_library(${name} MODULE ${arg_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PRIVATE idleglow::sdk)
  target_link_options(${name} PRIVATE "LINKER:--version-script=${map}" "LINKER:-z,defs")
  set_target_properties(${name} PROPERTIES
    PREFIX ""
    C_VISIBILITY_PRESET hidden
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON
    LINK_DEPENDS "${map}")
  if(CMAKE_CXX_COMPILER_LOADED)
    target_compile_features(${name} PRIVATE cxx_std_20)
  endif()
  if(arg_STANDALONE)
    target_link_options(${name} PRIVATE "$<$<LINK_LANGUAGE:CXX>:-static-libstdc++;-static-libgcc>")
  endif()
endfunction()
