# The site reads the same Markdown.
add_library(markdown STATIC markdown.c string_list.c)
target_include_directories(markdown PUBLIC .)
target_link_libraries(markdown PUBLIC tools-common)

add_executable(weave main.c diff.c directives.c links.c outputs.c page.c
               symbols.c weave.c)
target_link_libraries(weave PRIVATE markdown)
target_compile_definitions(weave PRIVATE
  "LOOPBOOK_ROOT=\"${PROJECT_SOURCE_DIR}\""
  "LOOPBOOK_BIN=\"${PROJECT_BINARY_DIR}/bin\"")

# Makes `target` wait for the programs that the book's `directives` name.
function(depend_on_book_programs target directives)
  set(book "${PROJECT_SOURCE_DIR}/book.md")
  if(NOT EXISTS "${book}")
    return()
  endif()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${book}")
  file(STRINGS "${book}" lines REGEX "^<!-- *(${directives}):" ENCODING UTF-8)
  string(REGEX MATCHALL "<!-- *[a-z]+: *[^ ]+" programs "${lines}")
  list(TRANSFORM programs REPLACE "^[^:]*: *" "")
  list(TRANSFORM programs REPLACE / -)
  # Some are defined later. The tool itself reports one that never is.
  cmake_language(EVAL CODE "cmake_language(DEFER DIRECTORY [[${PROJECT_SOURCE_DIR}]]
                            CALL depend_on_existing ${target} ${programs})")
endfunction()

function(depend_on_existing target)
  foreach(program IN LISTS ARGN)
    if(TARGET ${program})
      add_dependencies(${target} ${program})
    endif()
  endforeach()
endfunction()

add_custom_target(book COMMAND weave book.md README.md VERBATIM
                  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
                  COMMENT "Refreshing book.md and README.md")
depend_on_book_programs(book "run|step")

function(add_book_test name)
  add_test(NAME book/${name} COMMAND weave --check ${ARGN}
           WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  set_tests_properties(book/${name} PROPERTIES LABELS book TIMEOUT 120)
endfunction()

file(GLOB pages CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
     "${PROJECT_SOURCE_DIR}/book.md" "${PROJECT_SOURCE_DIR}/README.md"
     "${PROJECT_SOURCE_DIR}/CONTRIBUTING.md")
foreach(page IN LISTS pages)
  add_book_test(${page} ${page})
endforeach()

file(GLOB pages CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
     "${PROJECT_SOURCE_DIR}/tools/*/README.md"
     "${PROJECT_SOURCE_DIR}/tools/*/*/README.md"
     "${PROJECT_SOURCE_DIR}/exercises/*.md"
     "${PROJECT_SOURCE_DIR}/exercises/*/*.md"
     "${PROJECT_SOURCE_DIR}/solutions/*/*.md")
add_book_test(other-pages --allow-typed ${pages})
