find_package(embree REQUIRED)
find_package(glm REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
pkg_check_modules(highway REQUIRED IMPORTED_TARGET GLOBAL libhwy)
if(embree_VERSION_MAJOR LESS 3)
  message(FATAL_ERROR "The ray tracer needs Embree 3 or 4, not ${embree_VERSION}")
endif()

file(GLOB sources CONFIGURE_DEPENDS model/*.cpp picture/*.cpp scene/*.cpp trace/*.cpp)
add_library(ray_tracer_rules STATIC ${sources})
target_include_directories(ray_tracer_rules PUBLIC .)
target_compile_definitions(ray_tracer_rules PUBLIC RAYS_EMBREE_MAJOR=${embree_VERSION_MAJOR})
target_link_libraries(ray_tracer_rules PUBLIC
  idleglow::sdk embree glm::glm nlohmann_json::nlohmann_json PkgConfig::highway Threads::Threads)
target_compile_options(ray_tracer_rules PRIVATE ${IDLEGLOW_WARNINGS} -fno-math-errno)
set_target_properties(ray_tracer_rules PROPERTIES CXX_VISIBILITY_PRESET hidden)
# Highway includes this file again for each instruction set. Unoptimised, its recursion needs megabytes of stack.
set_source_files_properties(trace/lit.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O2)

idleglow_add_builtin(ray-tracer plugin.cpp ray_tracer.cpp)
target_link_libraries(ray-tracer PRIVATE ray_tracer_rules)
