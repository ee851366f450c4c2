# The launchers, dialogs and desktop files by which XScreenSaver, MATE and Xfce offer the built-in effects. The
# program writes them from the effects' declarations.
get_property(plugin_folders DIRECTORY "${PROJECT_SOURCE_DIR}/plugins" PROPERTY SUBDIRECTORIES)
foreach(folder IN LISTS plugin_folders)
  get_property(targets DIRECTORY "${folder}" PROPERTY BUILDSYSTEM_TARGETS)
  list(APPEND plugin_targets ${targets})
endforeach()

set(entry_folders libexec/xscreensaver share/xscreensaver/config share/applications/screensavers)
list(TRANSFORM entry_folders PREPEND "${PROJECT_BINARY_DIR}/" OUTPUT_VARIABLE built_folders)
set(home "${CMAKE_CURRENT_BINARY_DIR}/home") # so that the builder's own plugins stay out

add_custom_command(OUTPUT entries.txt
  COMMAND "${CMAKE_COMMAND}" -E rm -rf ${built_folders}
  COMMAND "${CMAKE_COMMAND}" -E env "XDG_CONFIG_HOME=${home}" "XDG_DATA_HOME=${home}" "XDG_DATA_DIRS=${home}"
          "XDG_CACHE_HOME=${home}" "XDG_STATE_HOME=${home}"
          "${IDLEGLOW_NATIVE_PROGRAM}" saver --write-entries "${PROJECT_BINARY_DIR}" > entries.txt
  DEPENDS idleglow idleglow-runner ${plugin_targets}
  COMMENT "Writing the screensaver entries"
  VERBATIM)
add_custom_target(saver-entries ALL DEPENDS entries.txt)

# The hosts decide these places, so they do not follow GNUInstallDirs.
foreach(folder IN LISTS entry_folders)
  install(DIRECTORY "${PROJECT_BINARY_DIR}/${folder}/" DESTINATION "${folder}" USE_SOURCE_PERMISSIONS COMPONENT program)
endforeach()
