include(toolchain.cmake)

file(GLOB sources CONFIGURE_DEPENDS grader/*.c)
add_library(grader STATIC ${sources})
target_include_directories(grader PUBLIC grader "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(grader PUBLIC tools-common weave-readers practice)
add_dependencies(grader incident)

file(GLOB sources CONFIGURE_DEPENDS author/*.c)
add_executable(author ${sources})
target_link_libraries(author PRIVATE grader)

# Grading would compile the library by itself, but the first verdict would wait.
add_custom_target(grading-library COMMAND author prepare
                  COMMENT "Compiling the library for grading")

file(GLOB sources CONFIGURE_DEPENDS guide/*.c)
add_executable(learn ${sources})
target_link_libraries(learn PRIVATE grader)
add_dependencies(learn grading-library explain-front)

# Never built. It gives editors and clang-tidy the flags for these files.
file(GLOB_RECURSE sources checker/*.c)
add_library(flags-harness OBJECT EXCLUDE_FROM_ALL ${sources})
target_include_directories(flags-harness PRIVATE ${grading_includes})

include(exercises.cmake)

add_custom_target(start COMMAND learn start USES_TERMINAL
                  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
add_custom_target(starting VERBATIM COMMAND "${CMAKE_COMMAND}" -E echo
                  "Building the book. The first time takes about half a minute.")
announce(grader "the grader")
announce(learn "learn, your guide to the exercises")
file(GLOB mains RELATIVE "${PROJECT_SOURCE_DIR}/chapters"
     "${PROJECT_SOURCE_DIR}/chapters/[0-9][0-9]-*/main.c")
list(TRANSFORM mains REPLACE "/main\\.c$" "" OUTPUT_VARIABLE programs)
add_dependencies(start starting learn explain ${programs})

# The book spells out the path of each program that the reader is to run. Those
# are built, and not the many twins and tests. Some are defined after this file.
include(../weave/book_programs.cmake)
function(build_programs_in prose target)
  string(REGEX MATCHALL "build/bin/[a-z0-9/-]+" programs "${prose}")
  list(REMOVE_ITEM programs build/bin/samples) # That is only their folder.
  list(TRANSFORM programs REPLACE "^build/bin/" "")
  list(TRANSFORM programs REPLACE / -)
  cmake_language(EVAL CODE "cmake_language(DEFER DIRECTORY [[${PROJECT_SOURCE_DIR}]]
                            CALL depend_on_existing ${target} ${programs})")
endfunction()

# The first five minutes need not wait for the samples of the later parts.
set(book "${PROJECT_SOURCE_DIR}/book.md")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${book}")
file(READ "${book}" prose)
string(REGEX REPLACE "\n# Part II\\..*\n## Appendix A\\." "" early_prose "${prose}")
add_custom_target(samples)
add_dependencies(samples ${programs})
build_programs_in("${prose}" samples)
build_programs_in("${early_prose}" start)
add_test(NAME learn/start
         COMMAND "${CMAKE_COMMAND}" "-DBOOK=${book}"
                 "-DSTART=$<TARGET_PROPERTY:start,MANUALLY_ADDED_DEPENDENCIES>"
                 "-DSAMPLES=$<TARGET_PROPERTY:samples,MANUALLY_ADDED_DEPENDENCIES>"
                 -P "${CMAKE_CURRENT_SOURCE_DIR}/tests/check_start.cmake")
set_tests_properties(learn/start PROPERTIES LABELS tools)

add_library(learn-fixture STATIC tests/fixture.c)
target_link_libraries(learn-fixture PUBLIC grader)
add_dependencies(learn-fixture learn author)
file(GLOB tests CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
     tests/test_*.c)
list(TRANSFORM tests REPLACE "^tests/test_(.*)\\.c$" "\\1")

function(add_learn_test name labels)
  add_test(NAME learn/${name} COMMAND ${ARGN})
  set_tests_properties(learn/${name} PROPERTIES LABELS "${labels}" TIMEOUT 600
                       SKIP_REGULAR_EXPRESSION "Skipped: ")
endfunction()

# These sit out time limits, or link a program for every chapter many times.
set(slow_tests loop other_shapes time_limits)
list(REMOVE_ITEM tests ${slow_tests})
foreach(name IN LISTS tests)
  add_program(tests/learn-${name} tests/test_${name}.c learn-fixture)
  add_learn_test(${name} tools tests-learn-${name})
endforeach()
if(LOOPBOOK_SLOW_TESTS)
  foreach(name IN LISTS slow_tests)
    add_program(tests/learn-${name} tests/test_${name}.c learn-fixture)
    add_learn_test(${name} "tools;slow" tests-learn-${name})
  endforeach()
  add_learn_test(mutate "tools;slow" tests-learn-steps --mutate)
  add_learn_test(update_killed "tools;slow" tests-learn-update --kill)
endif()
