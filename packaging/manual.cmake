# Writes fray.1: the template, with the commands as the program FRAY tells of them.
execute_process(COMMAND ${FRAY} internal manual
  OUTPUT_VARIABLE COMMANDS OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
string(TIMESTAMP DATE %Y-%m-%d UTC)
configure_file(${CMAKE_CURRENT_LIST_DIR}/fray.1.in fray.1 @ONLY)
file(TOUCH fray.1)
