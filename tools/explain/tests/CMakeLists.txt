set(folder "${CMAKE_CURRENT_SOURCE_DIR}")

foreach(name puzzles cases command)
  add_executable(explain-test-${name} test_${name}.c)
  target_link_libraries(explain-test-${name} PRIVATE explain-testing)
  set_target_properties(explain-test-${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/bin/tests>")
endforeach()
add_library(explain-testing STATIC testing.c)
target_link_libraries(explain-testing PUBLIC explain-front loopbook)
# Sanitizers need memory of their own, and macOS counts it in other units.
if(NOT LOOPBOOK_SANITIZE AND NOT APPLE)
  target_compile_definitions(explain-testing PRIVATE MOST_KB=524288)
endif()

function(add_explain_test name labels)
  add_test(NAME explain/${name} COMMAND ${ARGN})
  set_tests_properties(explain/${name} PROPERTIES LABELS "${labels}"
                       TIMEOUT 300 SKIP_REGULAR_EXPRESSION "Skipped: ")
endfunction()

function(add_node_test name labels)
  if(LOOPBOOK_NODE)
    add_explain_test(${name} "${labels}" "${LOOPBOOK_NODE}" ${ARGN})
  else()
    add_explain_test(${name} "${labels}" "${CMAKE_COMMAND}" -E echo
                     "Skipped: Node is not installed.")
  endif()
endfunction()

set(explain "$<TARGET_FILE:explain>")
foreach(set classic common features browser)
  add_explain_test(puzzles/${set} explain explain-test-puzzles "${explain}"
                   "${folder}/puzzles/${set}")
endforeach()
add_explain_test(command explain explain-test-command "${explain}")
foreach(name refusals reports orders recordings limits)
  add_explain_test(${name} explain explain-test-cases "${explain}"
                   "${folder}/cases/${name}.txt")
endforeach()
add_node_test(gaps "explain;node" "${folder}/check_gaps.js" "${explain}")
add_node_test(live "explain;node" "${folder}/check_live.js" "${explain}")
if(LOOPBOOK_SLOW_TESTS)
  add_node_test(live-puzzles "explain;node;slow" "${folder}/check_live_puzzles.js"
                "${explain}")
  add_explain_test(long-limits "explain;slow" explain-test-cases "${explain}"
                   "${folder}/cases/long-limits.txt")
  add_node_test(against-node "explain;node;slow" "${folder}/against_node.js"
                "${explain}" 100)
  add_node_test(chromium "explain;node;slow" "${folder}/check_chromium.js"
                "${LOOPBOOK_CHROMIUM}" "${folder}/puzzles/browser")
endif()

# Built with the rest so that it cannot rot. The README says how to fuzz.
add_library(explain-fuzz OBJECT fuzz.c)
target_link_libraries(explain-fuzz PRIVATE explain-core)
