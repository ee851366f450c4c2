pkg_check_modules(sound_libraries REQUIRED IMPORTED_TARGET GLOBAL kissfft-float sndfile)

set(per_sample analyser.cpp beat_finder.cpp file_input.cpp sound_file.cpp spectrum.cpp)
target_sources(show PRIVATE ${per_sample} hearing.cpp)
target_link_libraries(show PRIVATE PkgConfig::sound_libraries)
set_source_files_properties(${per_sample} TARGET_DIRECTORY show PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
