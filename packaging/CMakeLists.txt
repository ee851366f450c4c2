# What is installed beside the program and its plugins. debian/, rpm/ and arch/ wrap the result.

# The program writes the screensaver entries and part of the man page. A cross build uses an installed one.
if(CMAKE_CROSSCOMPILING)
  find_program(IDLEGLOW_NATIVE_PROGRAM idleglow NO_CMAKE_FIND_ROOT_PATH DOC "This version of idleglow, for the building machine")
else()
  set(IDLEGLOW_NATIVE_PROGRAM $<TARGET_FILE:idleglow>)
endif()

set(data "${CMAKE_INSTALL_DATADIR}")

if(NOT IDLEGLOW_NATIVE_PROGRAM)
  message(WARNING "The man page and the screensaver entries are left out: set IDLEGLOW_NATIVE_PROGRAM")
else()
  add_subdirectory(saver)
  set(page "${PROJECT_BINARY_DIR}/${data}/man/man1/idleglow.1")
  add_custom_command(OUTPUT "${page}"
    COMMAND "${CMAKE_COMMAND}" "-DPROGRAM=${IDLEGLOW_NATIVE_PROGRAM}"
            "-DVERSION=${PROJECT_VERSION}" "-DOUTPUT=${page}" -P "${CMAKE_CURRENT_SOURCE_DIR}/man_page.cmake"
    DEPENDS idleglow idleglow.1.in man_page.cmake
    COMMENT "Writing the man page"
    VERBATIM)
  add_custom_target(man-page ALL DEPENDS "${page}")
  install(FILES "${page}" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
endif()

install(FILES completions/idleglow.bash DESTINATION "${data}/bash-completion/completions" RENAME idleglow)
install(FILES completions/idleglow.zsh DESTINATION "${data}/zsh/site-functions" RENAME _idleglow)
install(FILES completions/idleglow.fish DESTINATION "${data}/fish/vendor_completions.d")

install(FILES idleglow.desktop idleglow-open.desktop DESTINATION "${data}/applications")
install(FILES invalid.idleglow.idleglow.metainfo.xml DESTINATION "${data}/metainfo")
install(FILES ../server/web/icon.svg DESTINATION "${data}/icons/hicolor/scalable/apps" RENAME idleglow.svg)

# systemd looks in lib, whatever the system's library folder is.
install(FILES systemd/idleglow-kiosk@.service DESTINATION lib/systemd/system)
install(FILES systemd/idleglow-idle.service DESTINATION lib/systemd/user)

# Laid out as in the source, so that the pages' links hold.
install(FILES ../README.md ../CHANGELOG.md ../CONTRIBUTING.md ../LICENSE TYPE DOC)
install(DIRECTORY ../docs TYPE DOC)
