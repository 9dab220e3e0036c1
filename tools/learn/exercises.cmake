# Registers the project's proof of each exercise, and the learner's grading.
set(exercises "${PROJECT_SOURCE_DIR}/exercises")
file(GLOB readmes CONFIGURE_DEPENDS RELATIVE "${exercises}"
     "${exercises}/[0-9][0-9]-[0-9a-z]-*/README.md")

# In each chapter the build steps come first, though letters sort after digits.
list(TRANSFORM readmes REPLACE "^(..)-([a-z])" "\\1+\\2")
list(SORT readmes)
list(TRANSFORM readmes REPLACE "^(..)\\+" "\\1-")

# `author prove` runs a witness on the book's loop; these ask about Node's.
function(add_witness_tests step)
  file(GLOB scripts CONFIGURE_DEPENDS "${exercises}/${step}/witnesses/*js")
  foreach(script IN LISTS scripts)
    cmake_path(GET script STEM name)
    set(test witnesses/${step}/${name})
    set(stem "${exercises}/${step}/witnesses/${name}")
    if(name MATCHES "-page$")
      continue()
    endif()
    if(NOT EXISTS "${stem}.c" AND NOT EXISTS "${stem}.exit")
      add_output_test(${test}/one-order exercises "${stem}.orders"
                      "${PROJECT_BINARY_DIR}/bin/explain" --orders "${script}")
    endif()
    if(LOOPBOOK_SLOW_TESTS)
      add_output_test(${test}/node "exercises;node;slow" "${stem}.orders"
                      "${LOOPBOOK_NODE}" "${script}")
    endif()
  endforeach()
endfunction()

# Never built. It gives editors and clang-tidy the flags for these files.
add_library(flags-exercises OBJECT EXCLUDE_FROM_ALL)
target_include_directories(flags-exercises PRIVATE checker)
target_compile_options(flags-exercises PRIVATE -Wno-unused-parameter)

set(grading "")
foreach(readme IN LISTS readmes)
  cmake_path(GET readme PARENT_PATH name)
  set(folder "${exercises}/${name}")

  set(labels grade)
  if(name MATCHES "^..-[a-z]")
    list(APPEND labels step)
    add_witness_tests(${name})
  endif()

  add_test(NAME exercises/${name} COMMAND author brief ${name})
  set_tests_properties(exercises/${name} PROPERTIES LABELS exercises)
  if(LOOPBOOK_SLOW_TESTS AND EXISTS "${folder}/variants.txt")
    add_test(NAME exercises/${name}/variants COMMAND author prove ${name})
    set_tests_properties(exercises/${name}/variants PROPERTIES
                         LABELS "exercises;slow")
  endif()
  if(EXISTS "${folder}/puzzle.js" OR EXISTS "${folder}/puzzle.mjs"
     OR (LOOPBOOK_SLOW_TESTS AND EXISTS "${folder}/checker.js"))
    add_test(NAME exercises/${name}/node
             COMMAND author node "${LOOPBOOK_NODE}" ${name})
    set_tests_properties(exercises/${name}/node PROPERTIES
      LABELS "exercises;node" SKIP_REGULAR_EXPRESSION "Skipped: ")
    if(EXISTS "${folder}/checker.js")
      set_property(TEST exercises/${name}/node APPEND PROPERTY LABELS slow)
    endif()
  endif()

  string(APPEND grading
    "add_test(${name} [[${PROJECT_BINARY_DIR}/bin/learn]] check ${name})\n"
    "set_tests_properties(${name} PROPERTIES LABELS [[${labels}]]\n"
    "  WORKING_DIRECTORY [[${PROJECT_SOURCE_DIR}]])\n")

  # A step whose file a later chapter replaces is graded on its own stage.
  set(stage "${STAGES}/final")
  set(answer exercise.c)
  file(STRINGS "${folder}/README.md" file REGEX "^- File: ")
  if(file MATCHES "`(.*)`")
    set(answer "${CMAKE_MATCH_1}")
    file(GLOB versions RELATIVE "${PROJECT_SOURCE_DIR}/chapters"
         "${PROJECT_SOURCE_DIR}/chapters/[0-9]*/${CMAKE_MATCH_1}")
    list(POP_BACK versions)
    string(SUBSTRING ${name} 0 2 number)
    if(number GREATER 0 AND versions MATCHES "(${number}-[^/;]*)/")
      set(stage "${STAGES}/${CMAKE_MATCH_1}")
    endif()
  endif()

  file(GLOB sources "${folder}/checker.c" "${folder}/puzzle.c"
       "${folder}/witnesses/*.c" "${folder}/${answer}"
       "${PROJECT_SOURCE_DIR}/solutions/${name}/exercise.c")
  if(sources)
    target_sources(flags-exercises PRIVATE ${sources})
    set_source_files_properties(${sources} PROPERTIES
                                INCLUDE_DIRECTORIES "${folder};${stage};${stage}/samples")
    set_source_files_properties("${folder}/${answer}" PROPERTIES
                                COMPILE_OPTIONS "-Wno-unused;-Wno-error")
  endif()
endforeach()

configure_file(grade.cmake.in grade.cmake @ONLY)
# The path is relative, so that a folder that was moved can still say so.
set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES grade.cmake)
