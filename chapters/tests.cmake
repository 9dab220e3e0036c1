# Builds each chapter's tests/test_*.c: on its own stage, on the finished library,
# and, among the long tests, on every stage between them that replaces a file.

# A copy of a stage's library whose allocations go through scarcity.h.
function(add_scarce_library target chapter)
  add_stage_library(${target} ${chapter})
  stand_in_for(${target} malloc calloc realloc free)
endfunction()

# Has the test `name`, which includes scarcity.h, built on those copies.
function(wrap_allocator name)
  set_target_properties(tests-${name} PROPERTIES SCARCE ON)
endfunction()

# Builds the test `name` on a stage as tests/`program`, and runs it as `test`.
function(add_stage_test test program name stage library)
  set(is_scarce "$<BOOL:$<TARGET_PROPERTY:tests-${name},SCARCE>>")
  add_program(tests/${program} "${STAGES}/${stage}/tests/test_${name}.c"
              "$<IF:${is_scarce},${library}-scarce,${library}>")
  target_sources(tests-${program} PRIVATE "$<TARGET_OBJECTS:${library}-check>")
  add_test(NAME ${test} COMMAND tests-${program})
  set_tests_properties(${test} PROPERTIES LABELS chapters TIMEOUT 120
                       WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
endfunction()

function(add_chapter_tests chapter library)
  set(folder "${CMAKE_CURRENT_SOURCE_DIR}/${chapter}/tests")
  file(GLOB files RELATIVE "${folder}" "${folder}/test_*.c")
  foreach(file IN LISTS files)
    string(REGEX REPLACE "^test_(.*)\\.c$" "\\1" name ${file})
    add_stage_test(${chapter}/${name} ${name} ${name} ${chapter} ${library})
    add_stage_test(${chapter}/${name}/final ${name}-final ${name} final loopbook)
    list(APPEND earlier_tests ${chapter}/${name})
  endforeach()
  set(earlier_tests "${earlier_tests}" PARENT_SCOPE)
endfunction()

# A new version of a file must keep every promise that the old one made.
function(repeat_earlier_tests chapter library)
  foreach(test IN LISTS earlier_tests)
    cmake_path(GET test FILENAME name)
    add_stage_test(${chapter}/earlier/${name} ${name}-on-${library} ${name}
                   ${chapter} ${library})
  endforeach()
endfunction()
