pkg_check_modules(mosquitto REQUIRED IMPORTED_TARGET libmosquitto>=2)

idleglow_add_part(broker GLUE)
target_link_libraries(broker PUBLIC host library PRIVATE PkgConfig::mosquitto Threads::Threads)
