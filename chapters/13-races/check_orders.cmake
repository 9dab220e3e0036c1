# Checks that PROGRAM --orders finds the orders in RECORDING and no others, and
# that --order N then gives each of them.
cmake_minimum_required(VERSION 3.25)

function(lines_printed variable)
  execute_process(COMMAND "${PROGRAM}" ${ARGN} OUTPUT_VARIABLE output
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  string(REPLACE "\n" ";" output "${output}")
  set(${variable} "${output}" PARENT_SCOPE)
endfunction()

lines_printed(found --orders)
set(number 0)
foreach(order IN LISTS found)
  math(EXPR number "${number} + 1")
  lines_printed(replayed --order ${number})
  list(JOIN replayed " | " replayed)
  if(NOT replayed STREQUAL order)
    message(FATAL_ERROR "Order ${number} is ${order}\nbut replays as ${replayed}")
  endif()
endforeach()

file(STRINGS "${RECORDING}" recorded)
list(SORT recorded)
list(SORT found)
if(NOT found STREQUAL recorded)
  message(FATAL_ERROR "Node has printed: ${recorded}\nThe explorer found: ${found}")
endif()
