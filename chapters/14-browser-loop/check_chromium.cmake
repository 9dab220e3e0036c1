# Runs the browser's scripts in headless CHROMIUM, on the real clock. A sample
# must print NAME.txt, as its C twin does, or else NAME.expected. An exercise's
# page.js must print its solution. Each gets a page, and one page leads to the
# next, so that the browser starts only once.
cmake_minimum_required(VERSION 3.25)

if(NOT CHROMIUM)
  message("Skipped: Chromium is not installed.")
  return()
endif()

# Adds a page for the script at `path`, ahead of those in `names`.
function(add_page name path expected)
  set(leave "window.close()")
  if(names)
    list(GET names 0 next)
    set(leave "location.replace('${next}.html')")
  endif()
  list(LENGTH expected line_count)
  # Inline, because a page hears of no rejections from a script in another file.
  file(READ "${path}" script)
  string(REPLACE "</" "<\\/" script "${script}")
  configure_file("${CMAKE_CURRENT_LIST_DIR}/tests/page.html.in"
                 "${SCRATCH}/${name}.html" @ONLY)
  set(names ${name} ${names} PARENT_SCOPE)
  set(expected_${name} "${expected}" PARENT_SCOPE)
endfunction()

file(REMOVE_RECURSE "${SCRATCH}")
set(samples "${CMAKE_CURRENT_LIST_DIR}/samples")
file(GLOB scripts "${samples}/*.js")
foreach(path IN LISTS scripts)
  cmake_path(GET path STEM name)
  file(GLOB recording "${samples}/${name}.txt" "${samples}/${name}.expected")
  file(STRINGS "${recording}" lines)
  add_page(${name} "${path}" "${lines}")
endforeach()

file(GLOB scripts RELATIVE "${ROOT}/exercises" "${ROOT}/exercises/*/page.js")
foreach(path IN LISTS scripts)
  cmake_path(GET path PARENT_PATH name)
  file(STRINGS "${ROOT}/solutions/${name}/answer.txt" answer LIMIT_COUNT 1)
  string(REPLACE " " ";" words "${answer}")
  add_page(${name} "${ROOT}/exercises/${path}" "${words}")
endforeach()

set(flags --headless --disable-gpu --disable-quic --no-first-run
    --disable-background-networking --disable-component-update --disable-sync
    --enable-logging=stderr "--user-data-dir=${SCRATCH}/profile")
execute_process(COMMAND id -u OUTPUT_VARIABLE user
                OUTPUT_STRIP_TRAILING_WHITESPACE)
if(user STREQUAL 0)
  list(APPEND flags --no-sandbox) # As root it will not start otherwise.
endif()
list(GET names 0 first)
execute_process(COMMAND "${CHROMIUM}" ${flags} "${SCRATCH}/${first}.html"
                TIMEOUT 100 RESULT_VARIABLE result ERROR_VARIABLE log)
if(NOT result STREQUAL 0)
  message(FATAL_ERROR "Chromium failed (${result}):\n${log}")
endif()

foreach(name IN LISTS names)
  string(REGEX MATCHALL "\"${name}> [^\"]*" printed "${log}")
  list(TRANSFORM printed REPLACE "^\"${name}> " "")
  if(printed STREQUAL expected_${name})
    message("${name} agrees")
  else()
    message(SEND_ERROR "${name}\n  expected: ${expected_${name}}\n"
                       "  Chromium: ${printed}")
  endif()
endforeach()
