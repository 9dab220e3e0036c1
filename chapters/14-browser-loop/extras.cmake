wrap_allocator(browser)

find_program(LOOPBOOK_CHROMIUM NAMES chromium chromium-browser
             DOC "Chromium, the optional judge of the browser's samples")
add_test(NAME 14-browser-loop/chromium
         COMMAND "${CMAKE_COMMAND}" "-DCHROMIUM=${LOOPBOOK_CHROMIUM}"
                 "-DROOT=${PROJECT_SOURCE_DIR}"
                 "-DSCRATCH=${CMAKE_CURRENT_BINARY_DIR}/chromium"
                 -P "${CMAKE_CURRENT_LIST_DIR}/check_chromium.cmake")
set_tests_properties(14-browser-loop/chromium PROPERTIES LABELS chromium
                     TIMEOUT 120 SKIP_REGULAR_EXPRESSION "Skipped: ")
