# Holds the chapters to layer_rules.cmake, and checks that nothing in the loop
# includes the runtime's scope. No file can need a later chapter's: its stage
# would not compile.
cmake_minimum_required(VERSION 3.25)
include("${CMAKE_CURRENT_LIST_DIR}/layer_rules.cmake")

function(check_includes chapter file)
  execute_process(COMMAND "${COMPILER}" -MM ${file} OUTPUT_VARIABLE rule
                  WORKING_DIRECTORY "${STAGES}/${chapter}"
                  COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL "[a-z_]+\\.h" headers "${rule}")
  if(file MATCHES "^(loop|run|turn)\\.c$" AND scope.h IN_LIST headers)
    message(SEND_ERROR "${chapter}/${file} knows of the runtime above it")
  endif()
  list(FILTER headers INCLUDE REGEX "${OUTER_HEADERS}")
  if(headers AND NOT file MATCHES "${ASSEMBLERS}")
    message(SEND_ERROR "${chapter}/${file} is a piece, but uses ${headers}")
  endif()
endfunction()

file(GLOB chapters RELATIVE "${CHAPTERS}" "${CHAPTERS}/[0-9][0-9]-*")
list(REMOVE_ITEM chapters 00-first-loop)
file(GLOB known RELATIVE "${CHAPTERS}/support" "${CHAPTERS}/support/*.[ch]")
foreach(chapter IN LISTS chapters)
  file(GLOB files RELATIVE "${CHAPTERS}/${chapter}" "${CHAPTERS}/${chapter}/*.[ch]")
  list(REMOVE_ITEM files main.c)
  foreach(file IN LISTS files)
    if(file IN_LIST known AND NOT file MATCHES "${REPLACEABLE}")
      message(SEND_ERROR "${chapter}/${file} replaces a piece")
    endif()
    if(file MATCHES "\\.c$")
      check_includes(${chapter} ${file})
    endif()
  endforeach()
  list(APPEND known ${files})
endforeach()
