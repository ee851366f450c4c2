idleglow_add_tests(frozen SOURCES files_test.cpp names_test.cpp plugins_test.cpp)

# Each release's plugins are built against its own headers, into <release>/, and against today's, into <release>-today/.
foreach(release v1 v2)
  set(${release}_headers "${CMAKE_CURRENT_SOURCE_DIR}/${release}/include")
  set(${release}-today_headers "${PROJECT_SOURCE_DIR}/sdk/include")
  file(GLOB sources ${release}/plugins/*)
  foreach(sdk ${release} ${release}-today)
    foreach(source IN LISTS sources)
      cmake_path(GET source STEM name)
      add_library(${sdk}-${name} MODULE EXCLUDE_FROM_ALL ${source})
      target_include_directories(${sdk}-${name} PRIVATE "${${sdk}_headers}")
      target_compile_options(${sdk}-${name} PRIVATE -O0 -fvisibility=hidden)
      set_target_properties(${sdk}-${name} PROPERTIES PREFIX "" OUTPUT_NAME ${name} UNITY_BUILD OFF
        LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/${sdk}")
      add_dependencies(test-frozen ${sdk}-${name})
    endforeach()
  endforeach()
endforeach()
