# Runs every script in SAMPLES in headless CHROMIUM, on the real clock, and
# compares what it prints with NAME.txt, which its C twin must also print, or
# else with NAME.expected. Each gets a page, and one page leads to the next, so
# that the browser starts only once.
cmake_minimum_required(VERSION 3.25)

if(NOT CHROMIUM)
  message("Skipped: Chromium is not installed.")
  return()
endif()

file(REMOVE_RECURSE "${SCRATCH}")
file(GLOB scripts "${SAMPLES}/*.js")
set(names "")
set(leave "window.close()")
foreach(path IN LISTS scripts)
  cmake_path(GET path STEM name)
  set(recording "${SAMPLES}/${name}.txt")
  if(NOT EXISTS "${recording}")
    set(recording "${SAMPLES}/${name}.expected")
  endif()
  file(STRINGS "${recording}" expected_${name})
  list(LENGTH expected_${name} line_count)

  # Inline, because a page hears of no rejections from a script in another file.
  file(READ "${path}" script)
  string(REPLACE "</" "<\\/" script "${script}")
  configure_file("${CMAKE_CURRENT_LIST_DIR}/tests/page.html.in"
                 "${SCRATCH}/${name}.html" @ONLY)
  set(leave "location.replace('${name}.html')")
  list(PREPEND names ${name})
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
    message("${name}.js agrees")
  else()
    message(SEND_ERROR "${name}.js\n  expected: ${expected_${name}}\n"
                       "  Chromium: ${printed}")
  endif()
endforeach()
