# Makes the real site in FOLDER, and checks its links.
cmake_minimum_required(VERSION 3.25)

file(REMOVE_RECURSE "${FOLDER}")
find_program(doxygen doxygen)
if(NOT doxygen)
  message("Skipped: Doxygen is not installed.")
  return()
endif()
execute_process(COMMAND "${SITE}" "${ROOT}" "${BIN}" "${FOLDER}/site"
                COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND "${CHECK_LINKS}" "${FOLDER}/site"
                COMMAND_ERROR_IS_FATAL ANY)
