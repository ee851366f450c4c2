include(CMakePackageConfigHelpers)
include(cmake/idleglow-plugin.cmake)

add_library(idleglow_sdk INTERFACE)
add_library(idleglow::sdk ALIAS idleglow_sdk)
target_include_directories(idleglow_sdk INTERFACE include)

# The build folder is laid out like an install prefix, so that a plugin project can use either.
set(package "${CMAKE_INSTALL_DATADIR}/cmake/idleglow")
set(pc "${CMAKE_INSTALL_DATADIR}/pkgconfig")
cmake_path(RELATIVE_PATH CMAKE_INSTALL_PREFIX BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}/${pc}" OUTPUT_VARIABLE pc_to_prefix)
configure_package_config_file(cmake/idleglow-config.cmake.in
  "${PROJECT_BINARY_DIR}/${package}/idleglow-config.cmake" INSTALL_DESTINATION "${package}"
  PATH_VARS CMAKE_INSTALL_INCLUDEDIR)
write_basic_package_version_file("${PROJECT_BINARY_DIR}/${package}/idleglow-config-version.cmake"
  COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
configure_file(cmake/idleglow-plugin.cmake "${PROJECT_BINARY_DIR}/${package}" COPYONLY)
configure_file(cmake/plugin.map "${PROJECT_BINARY_DIR}/${package}" COPYONLY)
configure_file(cmake/idleglow.pc.in "${PROJECT_BINARY_DIR}/${pc}/idleglow.pc" @ONLY)
idleglow_link_folder("${CMAKE_CURRENT_SOURCE_DIR}/include/idleglow" "${CMAKE_INSTALL_INCLUDEDIR}/idleglow")
idleglow_link_folder("${CMAKE_CURRENT_SOURCE_DIR}/template" "${CMAKE_INSTALL_DATADIR}/idleglow/template")

install(DIRECTORY include/idleglow TYPE INCLUDE COMPONENT sdk)
install(DIRECTORY "${PROJECT_BINARY_DIR}/${package}/" DESTINATION "${package}" COMPONENT sdk)
install(FILES "${PROJECT_BINARY_DIR}/${pc}/idleglow.pc" DESTINATION "${pc}" COMPONENT sdk)
install(DIRECTORY examples/ DESTINATION "${CMAKE_INSTALL_DATADIR}/idleglow/examples/plugins" COMPONENT sdk)
install(DIRECTORY template DESTINATION "${CMAKE_INSTALL_DATADIR}/idleglow" COMPONENT sdk)
