# Builds and tests each chapter's program and samples: once on the
# chapter's own stage, and once more on the finished library.

# `library`-check has the tests' main; `library`-sample has the samples'.
function(add_support_libraries library name)
  set(stage "${STAGES}/${name}")
  add_library(${library}-check STATIC EXCLUDE_FROM_ALL "${stage}/tests/check.c")
  target_include_directories(${library}-check PUBLIC "${stage}/tests")
  target_link_libraries(${library}-check PUBLIC ${library})
  if(EXISTS "${stage}/samples/sample_main.c")
    add_library(${library}-sample STATIC EXCLUDE_FROM_ALL
                "${stage}/samples/sample_main.c")
    target_link_libraries(${library}-sample PUBLIC ${library})
  endif()
endfunction()

# Builds build/bin/`path` from one source file. Its target is `path` with
# dashes for slashes.
function(add_program path source library)
  string(REPLACE / - target ${path})
  cmake_path(GET path FILENAME name)
  cmake_path(GET path PARENT_PATH folder)
  add_executable(${target} "${source}")
  target_link_libraries(${target} PRIVATE ${library})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name}
    RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/bin/${folder}>")
endfunction()

# Runs the command in ARGN from the project's root. `recording` is a file that
# check_output.cmake understands.
function(add_output_test name label recording)
  add_test(NAME ${name} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
           COMMAND "${CMAKE_COMMAND}" "-DRECORDING=${recording}"
                   "-DCOMMAND=${ARGN}"
                   -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/check_output.cmake")
  set_tests_properties(${name} PROPERTIES LABELS ${label} TIMEOUT 60
                       SKIP_REGULAR_EXPRESSION "Skipped: ")
endfunction()

# Tests a sample on real Node, which must agree with it on `runs` runs or more.
function(add_node_test name script runs labels)
  cmake_path(REMOVE_EXTENSION script LAST_ONLY OUTPUT_VARIABLE stem)
  set(environment LOOPBOOK_RUNS=${runs})
  if(EXISTS "${stem}.skip")
    list(APPEND environment "LOOPBOOK_SKIP=${stem}.skip")
  endif()
  add_output_test(${name} node "${stem}.orders" "${LOOPBOOK_NODE}" "${script}")
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}"
                       LABELS "${labels}" TIMEOUT 300)
endfunction()

function(add_chapter_program chapter library)
  set(source "${CMAKE_CURRENT_SOURCE_DIR}/${chapter}")
  set(bin "${PROJECT_BINARY_DIR}/bin")
  if(NOT EXISTS "${source}/main.c")
    return()
  endif()
  # Out of its own stage, main.c can find only the finished library's headers.
  set(alone "${STAGES}/final/mains/${chapter}.c")
  file(MAKE_DIRECTORY "${STAGES}/final/mains")
  file(CREATE_LINK "${source}/main.c" "${alone}" SYMBOLIC)

  add_program(${chapter} "${STAGES}/${chapter}/main.c" ${library})
  add_program(final/${chapter} "${alone}" loopbook)
  add_output_test(${chapter}/program chapters "${source}/expected.txt"
                  "${bin}/${chapter}" --simulate)
  add_output_test(${chapter}/program/final chapters "${source}/expected.txt"
                  "${bin}/final/${chapter}" --simulate --poll)
  add_output_test(${chapter}/program/real-clock chapters
                  "${source}/expected.txt" "${bin}/${chapter}")
  set_tests_properties(${chapter}/program/real-clock PROPERTIES
                       ENVIRONMENT LOOPBOOK_RUNS=2)
endfunction()

function(add_chapter_samples chapter library previous_library)
  set(folder "${CMAKE_CURRENT_SOURCE_DIR}/${chapter}/samples")
  set(bin "${PROJECT_BINARY_DIR}/bin/samples")

  file(GLOB scripts CONFIGURE_DEPENDS "${folder}/*.js" "${folder}/*.mjs")
  foreach(script IN LISTS scripts)
    cmake_path(GET script STEM name)
    set(test ${chapter}/${name})
    set(orders "${folder}/${name}.orders")
    if(EXISTS "${orders}")
      add_node_test(${test}/node "${script}" 2 node)
      if(LOOPBOOK_SLOW_TESTS)
        add_node_test(${test}/node/steady "${script}" 6 "node;slow")
      endif()
    endif()
    if(NOT EXISTS "${orders}" OR NOT EXISTS "${folder}/${name}.c")
      continue()
    endif()
    add_program(samples/${name} "${STAGES}/${chapter}/samples/${name}.c"
                ${library}-sample)
    add_program(samples/${name}-final "${STAGES}/final/samples/${name}.c"
                loopbook-sample)
    add_output_test(${test} samples "${orders}" "${bin}/${name}" --simulate)
    add_output_test(${test}/final samples "${orders}" "${bin}/${name}-final"
                    --simulate)
    # NAME.before.txt is what the previous chapter gets wrong.
    if(EXISTS "${folder}/${name}.before.txt")
      add_program(samples/${name}-before "${folder}/${name}.c"
                  ${previous_library}-sample)
      target_include_directories(samples-${name}-before PRIVATE
                                 "${STAGES}/final/samples")
      add_output_test(${test}/before samples "${folder}/${name}.before.txt"
                      "${bin}/${name}-before" --simulate)
    endif()
  endforeach()

  # A sample with a NAME.txt is a whole program, with a main of its own.
  file(GLOB recordings CONFIGURE_DEPENDS "${folder}/*.txt")
  list(FILTER recordings EXCLUDE REGEX "\\.before\\.txt$")
  foreach(recording IN LISTS recordings)
    cmake_path(GET recording STEM name)
    add_program(samples/${name} "${STAGES}/${chapter}/samples/${name}.c"
                ${library})
    add_output_test(${chapter}/${name} samples "${recording}" "${bin}/${name}"
                    --simulate)
  endforeach()
endfunction()
