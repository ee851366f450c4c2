pkg_check_modules(mosquitto REQUIRED IMPORTED_TARGET libmosquitto>=2)

idleglow_add_part(broker GLUE)
target_link_libraries(broker PUBLIC library Qt6::Core PRIVATE PkgConfig::mosquitto Threads::Threads)
