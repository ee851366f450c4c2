# Writes OUTPUT from idleglow.1.in, and from what PROGRAM says of its command line.
execute_process(COMMAND ${PROGRAM} --man-sections OUTPUT_VARIABLE SECTIONS OUTPUT_STRIP_TRAILING_WHITESPACE
  COMMAND_ERROR_IS_FATAL ANY)
string(TIMESTAMP DATE "%Y-%m-%d" UTC) # SOURCE_DATE_EPOCH, if that is set
configure_file("${CMAKE_CURRENT_LIST_DIR}/idleglow.1.in" "${OUTPUT}" @ONLY)
file(TOUCH "${OUTPUT}") # or an unchanged page would be out of date for ever
