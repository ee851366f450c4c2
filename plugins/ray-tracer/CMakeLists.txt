find_package(embree REQUIRED)
find_package(glm REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
pkg_check_modules(assimp REQUIRED IMPORTED_TARGET assimp>=5.2)
if(embree_VERSION_MAJOR LESS 3)
  message(FATAL_ERROR "The ray tracer needs Embree 3 or 4, not ${embree_VERSION}")
endif()

set(model_sources
  model/geometry.cpp model/heartbeat.cpp model/import.cpp model/load.cpp model/materials.cpp model/mtl.cpp
  model/obj.cpp model/ply.cpp model/ply_reader.cpp model/stl.cpp model/text.cpp)
set(gltf_sources model/gltf.cpp model/gltf_data.cpp)
set(picture_sources
  picture/glyphs.cpp picture/picture.cpp picture/rig.cpp picture/sampler.cpp picture/stage.cpp
  scene/built_in.cpp scene/scene.cpp scene/shapes.cpp scene/texture.cpp
  trace/backdrop.cpp trace/camera.cpp trace/classic.cpp trace/lit.cpp trace/world.cpp)

# Code off the frame's path is optimised only as far as a short build allows.
function(add_ray_batch name optimisation)
  add_library(${name} OBJECT ${ARGN})
  target_link_libraries(${name} PRIVATE ray_tracer_needs)
  target_compile_options(${name} PRIVATE ${IDLEGLOW_WARNINGS} -fno-math-errno $<$<CONFIG:Release>:${optimisation}>)
  set_target_properties(${name} PROPERTIES UNITY_BUILD_BATCH_SIZE 0 CXX_VISIBILITY_PRESET hidden)
  target_sources(ray_tracer_rules PRIVATE $<TARGET_OBJECTS:${name}>)
endfunction()

add_library(ray_tracer_needs INTERFACE)
target_include_directories(ray_tracer_needs INTERFACE .)
target_compile_definitions(ray_tracer_needs INTERFACE RAYS_EMBREE_MAJOR=${embree_VERSION_MAJOR})
target_link_libraries(ray_tracer_needs INTERFACE
  idleglow::sdk embree glm::glm nlohmann_json::nlohmann_json PkgConfig::assimp Threads::Threads)

add_library(ray_tracer_rules STATIC)
target_link_libraries(ray_tracer_rules PUBLIC ray_tracer_needs)
add_ray_batch(ray_tracer_picture -O2 ${picture_sources})
add_ray_batch(ray_tracer_model -O1 ${model_sources})
add_ray_batch(ray_tracer_gltf -Og ${gltf_sources})

idleglow_add_builtin(ray-tracer plugin.cpp ray_tracer.cpp)
target_link_libraries(ray-tracer PRIVATE ray_tracer_rules)
target_compile_options(ray-tracer PRIVATE $<$<CONFIG:Release>:-Og>)
