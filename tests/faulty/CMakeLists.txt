# Plugins that misbehave on purpose, and what the tests of runners, the host and authoring share.
add_library(faulty STATIC EXCLUDE_FROM_ALL lab.cpp)
target_link_libraries(faulty PUBLIC test_support host)
target_compile_options(faulty PRIVATE -O0)
target_compile_definitions(faulty PRIVATE "RUNNER=\"${IDLEGLOW_RUNNER_DIR}/idleglow-runner\"")
add_dependencies(faulty idleglow-runner)

foreach(source flawed.c misdeclared.c newer.c painter.c thrower.cpp tints.cpp trespasser.c unruly.c witness.c)
  cmake_path(GET source STEM name)
  idleglow_add_plugin(faulty-${name} ${source})
  target_compile_definitions(faulty-${name} PRIVATE _GNU_SOURCE=1)
  target_compile_options(faulty-${name} PRIVATE -O0 ${IDLEGLOW_WARNINGS} -Wno-unused-parameter -fno-sanitize=all)
  set_target_properties(faulty-${name} PROPERTIES OUTPUT_NAME ${name} EXCLUDE_FROM_ALL ON UNITY_BUILD OFF)
  add_dependencies(faulty faulty-${name})
endforeach()

add_executable(without-landlock EXCLUDE_FROM_ALL without_landlock.c)
add_dependencies(faulty without-landlock)
