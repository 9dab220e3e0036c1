# Runs COMMAND and compares what it prints with RECORDING, which is either
#   NAME.txt     the exact output, or
#   NAME.orders  every allowed output, one a line, its lines joined by " | ".
# The exit code must be the one in NAME.exit, or 0 if there is no such file.
#
# On the real clock, a long enough stall reorders any two timers. So a test on
# that clock sets LOOPBOOK_TRIES, and fails only if every try is wrong.
cmake_minimum_required(VERSION 3.25)

list(GET COMMAND 0 program)
if(NOT program)
  message("Skipped: the program that judges this is not installed.")
  return()
endif()

function(read_clean path variable)
  file(READ "${path}" text)
  string(REPLACE "\r" "" text "${text}")
  string(REGEX REPLACE "\n$" "" text "${text}")
  set(${variable} "${text}" PARENT_SCOPE)
endfunction()

read_clean("${RECORDING}" expected)
cmake_path(REPLACE_EXTENSION RECORDING LAST_ONLY .exit OUTPUT_VARIABLE exit_file)
set(expected_code 0)
if(EXISTS "${exit_file}")
  read_clean("${exit_file}" expected_code)
endif()

set(tries 1)
if(DEFINED ENV{LOOPBOOK_TRIES})
  set(tries $ENV{LOOPBOOK_TRIES})
endif()

foreach(try RANGE 1 ${tries})
  execute_process(COMMAND ${COMMAND} OUTPUT_VARIABLE output
                  ERROR_VARIABLE errors RESULT_VARIABLE code)
  string(REGEX REPLACE "\n$" "" output "${output}")
  set(position -1)
  if(RECORDING MATCHES "\\.orders$")
    string(REPLACE "\n" " | " output "${output}")
    string(FIND "\n${expected}\n" "\n${output}\n" position)
  elseif(output STREQUAL expected)
    set(position 0)
  endif()
  if(position GREATER_EQUAL 0 AND code STREQUAL expected_code)
    return()
  endif()
endforeach()

message("Expected exit code ${expected_code} and:\n${expected}\n\n"
        "Got exit code ${code} and:\n${output}\n${errors}")
message(FATAL_ERROR "The output does not match ${RECORDING}")
