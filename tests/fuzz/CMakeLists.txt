# libFuzzer targets, which `./dev fuzz` builds in a folder of their own, and runs.
option(IDLEGLOW_FUZZ "Add the target `fuzzers`, which needs Clang" OFF)
set(IDLEGLOW_FUZZ_SECONDS 30 CACHE STRING "How long CTest runs each fuzzer")
if(NOT IDLEGLOW_FUZZ)
  # They are still compiled with the tests, so that the linter sees them and they cannot go stale.
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_library(fuzzer-sources OBJECT EXCLUDE_FROM_ALL ${sources})
  target_link_libraries(fuzzer-sources PRIVATE transports display shaders_rules ray_tracer_rules)
  target_compile_options(fuzzer-sources PRIVATE -O0)
  set_target_properties(fuzzer-sources PROPERTIES UNITY_BUILD OFF)
  add_dependencies(tests fuzzer-sources)
  return()
endif()
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  message(FATAL_ERROR "IDLEGLOW_FUZZ needs Clang: configure a new build folder with CC=clang CXX=clang++")
endif()

add_custom_target(fuzzers)
add_library(value-mutator OBJECT EXCLUDE_FROM_ALL value_mutator.cpp) # not instrumented, as it is not under test

# idleglow_add_fuzzer(<name> SOURCES <file>... LINK <part>...)
#
# The program fuzz/<name>, with the parts that it links instrumented too. Its first inputs are in the folder <name>
# here, if there is one. What it learns is kept in the build folder.
function(idleglow_add_fuzzer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
  add_executable(fuzz-${name} EXCLUDE_FROM_ALL ${arg_SOURCES})
  target_link_libraries(fuzz-${name} PRIVATE ${arg_LINK})
  target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
  target_compile_options(fuzz-${name} PRIVATE -O1)
  list(GET arg_SOURCES 0 own) # its private names may be those of the files that it fuzzes
  set_source_files_properties(${own} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  foreach(target fuzz-${name} ${arg_LINK})
    target_compile_options(${target} PRIVATE -g1 -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all)
    target_compile_definitions(${target} PRIVATE _GLIBCXX_ASSERTIONS)
    target_link_options(${target} PUBLIC -fsanitize=address,undefined)
  endforeach()
  set_target_properties(fuzz-${name} PROPERTIES OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/fuzz")
  add_dependencies(fuzzers fuzz-${name})

  set(corpus "${PROJECT_BINARY_DIR}/fuzz/${name}-corpus")
  file(MAKE_DIRECTORY "${corpus}")
  if(IS_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/${name}")
    list(APPEND corpus "${CMAKE_CURRENT_SOURCE_DIR}/${name}")
  endif()
  add_test(NAME fuzz.${name} COMMAND fuzz-${name} -max_total_time=${IDLEGLOW_FUZZ_SECONDS} -timeout=10 ${corpus})
  set_tests_properties(fuzz.${name} PROPERTIES LABELS fuzz)
endfunction()

idleglow_add_fuzzer(wire-reply SOURCES wire_reply.cpp LINK base model)
idleglow_add_fuzzer(wire-declaration SOURCES wire_declaration.cpp LINK base model)

# These take the few files that they fuzz, rather than have all of Beast and Qt's widgets instrumented.
set(app "${PROJECT_SOURCE_DIR}/app")
set(server "${PROJECT_SOURCE_DIR}/server")
idleglow_add_fuzzer(requests LINK base model SOURCES requests.cpp "${server}/rpc.cpp" "${app}/api/command_table.cpp")
idleglow_add_fuzzer(upload-names LINK base model SOURCES upload_names.cpp "${server}/admission.cpp"
  "${app}/store/folders.cpp" "${app}/store/media.cpp" "${app}/store/tokens.cpp")
find_package(OpenSSL 3 REQUIRED)
target_link_libraries(fuzz-upload-names PRIVATE Qt6::Core OpenSSL::Crypto)
target_include_directories(fuzz-requests PRIVATE "${PROJECT_SOURCE_DIR}" "${app}")
target_include_directories(fuzz-upload-names PRIVATE "${PROJECT_SOURCE_DIR}" "${app}")

set(store bindings config folders mqtt_settings playlist scene_spec schedule setting_values settings shared_file
  stored_file tokens)
list(TRANSFORM store REPLACE ".+" "${app}/store/\\0.cpp")
idleglow_add_fuzzer(host-inputs LINK base model SOURCES host_inputs.cpp ${store}
  "${app}/display/terminal/input_parser.cpp" "${app}/display/terminal/key_names.cpp"
  "${app}/signals/knob.cpp" "${app}/signals/midi_messages.cpp" "${app}/transports/osc/osc_packet.cpp")
find_package(tomlplusplus 3 REQUIRED)
target_link_libraries(fuzz-host-inputs PRIVATE value-mutator Qt6::Core OpenSSL::Crypto tomlplusplus::tomlplusplus)
target_include_directories(fuzz-host-inputs PRIVATE "${app}")
pkg_check_modules(liblo IMPORTED_TARGET liblo)
if(liblo_FOUND)
  target_link_libraries(fuzz-host-inputs PRIVATE PkgConfig::liblo)
  target_compile_definitions(fuzz-host-inputs PRIVATE IDLEGLOW_HAS_LIBLO)
endif()

set(shaders "${PROJECT_SOURCE_DIR}/plugins/shaders")
set(rays "${PROJECT_SOURCE_DIR}/plugins/ray-tracer")
file(GLOB readers CONFIGURE_DEPENDS "${shaders}/read/*.cpp" "${shaders}/glsl/*.cpp" "${rays}/model/*.cpp")
idleglow_add_fuzzer(plugin-files SOURCES plugin_files.cpp ${readers} "${rays}/scene/texture.cpp")
find_package(glm REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
target_link_libraries(fuzz-plugin-files PRIVATE value-mutator idleglow::sdk glm::glm nlohmann_json::nlohmann_json)
target_include_directories(fuzz-plugin-files PRIVATE "${shaders}" "${rays}")
