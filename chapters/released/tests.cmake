# What was written against a release must keep working. These tests take each
# release's own programs and solutions from git, and try them on today's code.
set(releases 83444d2 3746b86)

find_package(Git QUIET)
set(released_flags "${CMAKE_C_FLAGS}")
if(LOOPBOOK_SANITIZE)
  string(APPEND released_flags " -fsanitize=${LOOPBOOK_SANITIZE}")
endif()

function(add_release_test release part labels)
  add_test(NAME released/${release}/${part}
           WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
           COMMAND "${CMAKE_COMMAND}" -DRELEASE=${release} -DPART=${part}
                   "-DGIT=${GIT_EXECUTABLE}" "-DBUILD=${PROJECT_BINARY_DIR}"
                   "-DCOMPILER=${CMAKE_C_COMPILER}" "-DFLAGS=${released_flags}"
                   "-DLIBRARY=$<TARGET_FILE:loopbook>"
                   -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/check.cmake")
  set_tests_properties(released/${release}/${part} PROPERTIES
    LABELS "${labels}" TIMEOUT 600 SKIP_REGULAR_EXPRESSION "Skipped: ")
endfunction()

foreach(release IN LISTS releases)
  add_release_test(${release} programs released)
  if(LOOPBOOK_SLOW_TESTS)
    add_release_test(${release} solutions "released;exercises;slow")
  endif()
endforeach()
