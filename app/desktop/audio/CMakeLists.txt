pkg_check_modules(pulse REQUIRED IMPORTED_TARGET GLOBAL libpulse)

target_sources(desktop PRIVATE device_choice.cpp pulse_capture.cpp pulse_connection.cpp)
target_link_libraries(desktop PRIVATE PkgConfig::pulse Threads::Threads)
