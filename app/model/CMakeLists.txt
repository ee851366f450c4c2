idleglow_add_part(model GLUE)
target_link_libraries(model PUBLIC idleglow::sdk nlohmann_json::nlohmann_json)
target_compile_definitions(model PUBLIC "IDLEGLOW_VERSION=\"${PROJECT_VERSION}\"")
idleglow_optimise(frame_import.cpp)
