add_library(site-markup STATIC markup.c)
target_link_libraries(site-markup PUBLIC tools-common)

add_executable(site main.c api.c api_links.c blocks.c book.c definitions.c
               doxygen.c exercises.c files.c highlight.c pages.c playground.c
               prose.c search.c site.c spoilers.c step_through.c)
target_link_libraries(site PRIVATE site-markup weave-readers)
target_compile_definitions(site PRIVATE
                           "LOOPBOOK_SITE_FOLDER=\"${CMAKE_CURRENT_SOURCE_DIR}\"")

add_executable(check-site-links check_links.c)
target_link_libraries(check-site-links PRIVATE weave-readers)

add_custom_target(docs
  COMMAND "${CMAKE_COMMAND}" -E rm -rf site site-doxygen
  COMMAND site "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}/bin"
          "${PROJECT_BINARY_DIR}/site"
  WORKING_DIRECTORY "${PROJECT_BINARY_DIR}" VERBATIM
  COMMENT "Making the site")
add_dependencies(docs explain)
include(recorder/programs.cmake)

find_program(LOOPBOOK_EMCC emcc DOC "Emscripten, for the site's playground")
if(LOOPBOOK_EMCC)
  include(playground/engine.cmake)
  add_dependencies(docs playground-engine)
endif()

add_test(NAME site/pages COMMAND "${CMAKE_COMMAND}"
         "-DSITE=$<TARGET_FILE:site>"
         "-DCHECK_LINKS=$<TARGET_FILE:check-site-links>"
         "-DFOLDER=${CMAKE_CURRENT_BINARY_DIR}/pages"
         -P "${CMAKE_CURRENT_SOURCE_DIR}/tests/test_pages.cmake")
set_tests_properties(site/pages PROPERTIES LABELS site TIMEOUT 300
                     SKIP_REGULAR_EXPRESSION "Skipped: ")

# The real site, its WebAssembly and the browsers take too long for the default
# tests. Chapter 14 has looked for Chromium.
find_program(LOOPBOOK_FIREFOX NAMES firefox-esr firefox
             DOC "Firefox, for the site's tests")
add_custom_target(check-site
  COMMAND check-site-links site
  COMMAND "${LOOPBOOK_NODE}" "${CMAKE_CURRENT_SOURCE_DIR}/tests/run.mjs"
          "${PROJECT_BINARY_DIR}" "${LOOPBOOK_CHROMIUM}" "${LOOPBOOK_FIREFOX}"
  WORKING_DIRECTORY "${PROJECT_BINARY_DIR}" USES_TERMINAL VERBATIM
  COMMENT "Reading the site in each browser")
add_dependencies(check-site docs learn)
