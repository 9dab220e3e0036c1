include(../weave/book_programs.cmake)

add_executable(site main.c api.c blocks.c book.c definitions.c doxygen.c files.c
               highlight.c pages.c prose.c search.c site.c traces.c)
target_link_libraries(site PRIVATE weave-readers)
target_compile_definitions(site PRIVATE
                           "LOOPBOOK_SHELL=\"${CMAKE_CURRENT_SOURCE_DIR}/shell\"")

add_executable(check-site-links check_links.c)
target_link_libraries(check-site-links PRIVATE weave-readers)

add_custom_target(docs
  COMMAND "${CMAKE_COMMAND}" -E rm -rf site site-doxygen
  COMMAND site "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}/bin"
          "${PROJECT_BINARY_DIR}/site"
  WORKING_DIRECTORY "${PROJECT_BINARY_DIR}" VERBATIM
  COMMENT "Making the site")
depend_on_book_programs(docs step)
