# Node shows that a sample's orders can happen. This shows that X.orders misses
# none: it must list exactly those that EXPLAIN finds. The samples that are
# beyond that program, such as those with sockets, are in beyond_explain.txt.
cmake_minimum_required(VERSION 3.25)

set(beyond_explain 125)

function(sorted_lines text variable)
  string(REPLACE "\r" "" text "${text}")
  string(REGEX REPLACE "([][;])" "?" text "${text}") # CMake's list syntax.
  string(REGEX MATCHALL "[^\n]+" lines "${text}")
  list(SORT lines)
  list(JOIN lines "\n" text)
  set(${variable} "${text}" PARENT_SCOPE)
endfunction()

function(check_with_explorer recording found)
  file(READ "${recording}" claimed)
  sorted_lines("${claimed}" claimed)
  sorted_lines("${found}" found)
  if(NOT found STREQUAL claimed)
    message(SEND_ERROR "${recording} says\n${claimed}\nbut explain finds\n${found}")
  endif()
endfunction()

file(STRINGS "${CMAKE_CURRENT_LIST_DIR}/beyond_explain.txt" refusals REGEX "^[0-9]")
set(checked "")
set(samples "${CMAKE_CURRENT_LIST_DIR}/*/samples")
file(GLOB scripts "${samples}/*.js" "${samples}/*.mjs")
foreach(script IN LISTS scripts)
  cmake_path(REPLACE_EXTENSION script .orders OUTPUT_VARIABLE recording)
  if(NOT EXISTS "${recording}")
    continue()
  endif()
  cmake_path(RELATIVE_PATH script BASE_DIRECTORY "${CMAKE_CURRENT_LIST_DIR}"
             OUTPUT_VARIABLE name)
  execute_process(COMMAND "${EXPLAIN}" --orders "${script}" OUTPUT_VARIABLE found
                  RESULT_VARIABLE code ERROR_VARIABLE errors)
  if(NOT code EQUAL beyond_explain)
    check_with_explorer("${recording}" "${found}")
    list(APPEND checked "${script}")
  elseif(name IN_LIST refusals)
    list(REMOVE_ITEM refusals "${name}")
  else()
    message(SEND_ERROR "explain refuses ${name}. If it should, list that in "
                       "beyond_explain.txt.\n${errors}")
  endif()
endforeach()
foreach(name IN LISTS refusals)
  message(SEND_ERROR "beyond_explain.txt lists ${name}, which was not refused")
endforeach()

list(LENGTH checked count)
if(count EQUAL 0)
  message(FATAL_ERROR "No sample was checked")
endif()
message("Checked ${count} samples.")
