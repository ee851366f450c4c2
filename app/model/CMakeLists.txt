idleglow_add_part(model GLUE
  descriptor.cpp descriptor_json.cpp failure.cpp files.cpp frame.cpp frame_import.cpp input.cpp json.cpp key_codes.cpp
  param_values.cpp posix_handles.cpp text.cpp wire.cpp)
target_link_libraries(model PUBLIC idleglow::sdk nlohmann_json::nlohmann_json)
target_compile_definitions(model PUBLIC "IDLEGLOW_VERSION=\"${PROJECT_VERSION}\"")
idleglow_optimise(frame_import.cpp)
