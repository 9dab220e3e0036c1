# Runs COMMAND and compares what it prints with RECORDING, which is either
#   NAME.txt     the exact output, or
#   NAME.orders  every allowed output, one a line, its lines joined by " | ".
# The exit code must be the one in NAME.exit, or 0 if there is no such file.
#
# On the real clock, a long enough stall reorders any two timers, so one wrong
# run proves nothing. Nor does one right run. A test on that clock sets
# LOOPBOOK_RUNS to how many right runs it needs. Each wrong one adds five to
# that, and a debt of forty fails it. So a rare stall is outvoted, and a claim
# that is false more than one time in six sinks.
#
# If LOOPBOOK_SKIP names a file, its line "FIRST-LAST: reason" skips the test
# on those major versions of the program. Either end may be left out.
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

if(DEFINED ENV{LOOPBOOK_SKIP})
  read_clean("$ENV{LOOPBOOK_SKIP}" skip)
  execute_process(COMMAND "${program}" --version OUTPUT_VARIABLE version)
  string(REGEX MATCH "[0-9]+" version "${version}")
  if(NOT skip MATCHES "^([0-9]*)-([0-9]*): (.+)")
    message(FATAL_ERROR "$ENV{LOOPBOOK_SKIP} must say FIRST-LAST: reason")
  elseif(NOT version LESS "${CMAKE_MATCH_1}"
         AND NOT version GREATER "${CMAKE_MATCH_2}")
    message("Skipped: in version ${version}, ${CMAKE_MATCH_3}")
    return()
  endif()
endif()

read_clean("${RECORDING}" expected)
cmake_path(REPLACE_EXTENSION RECORDING LAST_ONLY .exit OUTPUT_VARIABLE exit_file)
set(expected_code 0)
if(EXISTS "${exit_file}")
  read_clean("${exit_file}" expected_code)
endif()

set(owed 1)
set(hopeless 2)
if(DEFINED ENV{LOOPBOOK_RUNS})
  set(owed $ENV{LOOPBOOK_RUNS})
  math(EXPR hopeless "${owed} + 40")
endif()

while(owed GREATER 0 AND owed LESS hopeless)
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
    math(EXPR owed "${owed} - 1")
  else()
    math(EXPR owed "${owed} + 5")
    set(wrong "Got exit code ${code} and:\n${output}\n${errors}")
  endif()
endwhile()

if(owed GREATER 0)
  message("Expected exit code ${expected_code} and:\n${expected}\n\n${wrong}")
  message(FATAL_ERROR "The output does not match ${RECORDING}")
endif()
