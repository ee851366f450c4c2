add_library(keep_modules OBJECT EXCLUDE_FROM_ALL keep_modules.c)
if(IDLEGLOW_SANITIZE STREQUAL "address")
  target_link_libraries(idleglow PRIVATE keep_modules)
endif()
