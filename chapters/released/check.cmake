# Tries one PART of a RELEASE on today's code: its programs or its solutions.
cmake_minimum_required(VERSION 3.25)

set(scratch "${BUILD}/released/${RELEASE}-${PART}")
separate_arguments(flags UNIX_COMMAND "${FLAGS}")
file(REMOVE_RECURSE "${scratch}")
file(MAKE_DIRECTORY "${scratch}")

execute_process(COMMAND "${GIT}" archive -o "${scratch}/release.tar" ${RELEASE}
                        chapters exercises solutions
                RESULT_VARIABLE code ERROR_QUIET)
if(NOT code EQUAL 0)
  message("Skipped: this needs git, and a history with commit ${RELEASE}.")
  return()
endif()
file(ARCHIVE_EXTRACT INPUT "${scratch}/release.tar" DESTINATION "${scratch}")

# The sources in ARGN lie apart from the release's headers, and so get today's.
function(build_program)
  execute_process(COMMAND "${COMPILER}" ${flags} "-I${BUILD}/chapters/final"
                          ${ARGN} "${LIBRARY}" -pthread -lm
                          -o "${scratch}/program"
                  COMMAND_ERROR_IS_FATAL ANY)
endfunction()

function(check_programs)
  file(GLOB mains "${scratch}/chapters/*/main.c")
  foreach(main IN LISTS mains)
    cmake_path(REPLACE_FILENAME main expected.txt OUTPUT_VARIABLE RECORDING)
    file(COPY_FILE "${main}" "${scratch}/main.c")
    build_program("${scratch}/main.c")
    set(COMMAND "${scratch}/program" --simulate)
    include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../check_output.cmake")
  endforeach()
  set(tried "${mains}" PARENT_SCOPE)
endfunction()

# A build step's solution is its chapter's file.
function(solve_build_steps)
  file(GLOB tasks "${scratch}/exercises/[0-9][0-9]-[a-z]-*/README.md")
  foreach(task IN LISTS tasks)
    file(READ "${task}" text)
    if(text MATCHES "\n- File: `([^`]+)`")
      set(name ${CMAKE_MATCH_1})
      string(REGEX MATCH "/([0-9][0-9])-[^/]*/README.md$" _ "${task}")
      file(GLOB solution "${scratch}/chapters/${CMAKE_MATCH_1}-*/${name}")
      cmake_path(REPLACE_FILENAME task ${name} OUTPUT_VARIABLE answer)
      file(COPY_FILE "${solution}" "${answer}")
    endif()
  endforeach()
endfunction()

# They are put where a reader who had solved everything would have stored them.
function(check_solutions)
  execute_process(COMMAND "${BUILD}/bin/learn" grade --trust --csv "${scratch}"
                  OUTPUT_VARIABLE table)
  if(NOT table MATCHES ",untouched," OR table MATCHES "[^\n]*,(pass|fail|error),[^\n]*")
    message(SEND_ERROR "A released stub counts as edited: ${CMAKE_MATCH_0}")
  endif()

  solve_build_steps() # First, since a solution's README.md replaces the task.
  file(GLOB solved RELATIVE "${scratch}/solutions" "${scratch}/solutions/*")
  file(GLOB files RELATIVE "${scratch}/solutions" "${scratch}/solutions/*/*")
  foreach(file IN LISTS files)
    file(COPY_FILE "${scratch}/solutions/${file}" "${scratch}/exercises/${file}")
  endforeach()
  execute_process(COMMAND "${BUILD}/bin/learn" grade --trust --csv "${scratch}"
                  OUTPUT_VARIABLE table)
  foreach(name IN LISTS solved)
    set(verdict pass)
    if(RELEASE STREQUAL "83444d2" AND name STREQUAL "14-5-a-file-server")
      # It closes straight after its write, which can cut a download short.
      set(verdict "fail[^\n]*must not lose the reply")
    endif()
    if(NOT table MATCHES ",\"?${name}\"?,\"?${verdict}")
      string(REGEX MATCH "${name}[^\n]*" row "${table}")
      message(SEND_ERROR "The released solution to ${name} is misjudged: ${row}")
    endif()
  endforeach()
  set(tried "${solved}" PARENT_SCOPE)
endfunction()

cmake_language(CALL check_${PART})
list(LENGTH tried count)
if(count EQUAL 0)
  message(FATAL_ERROR "Release ${RELEASE} has no ${PART}")
endif()
message("Tried ${count} ${PART}.")
