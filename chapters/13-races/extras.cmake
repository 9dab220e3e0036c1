wrap_allocator(explorer_memory)

# The ten classic puzzles, and this chapter's own.
foreach(name await-and-then crossed-pairs inside-readfile inside-timer
        inside-timer-tick inside-timer-two-ticks long-timer-and-immediate
        nine-numbers top-race top-race-numbers first-print two-reads)
  file(GLOB recording "${CMAKE_CURRENT_SOURCE_DIR}/*/samples/${name}.orders")
  add_test(NAME 13-races/every-order/${name}
           WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
           COMMAND "${CMAKE_COMMAND}" "-DRECORDING=${recording}"
                   "-DPROGRAM=$<TARGET_FILE:samples-${name}-final>"
                   -P "${CMAKE_CURRENT_LIST_DIR}/check_orders.cmake")
  set_tests_properties(13-races/every-order/${name} PROPERTIES LABELS samples)
endforeach()

function(add_refusal_test name message)
  add_test(NAME 13-races/refuses/${name} COMMAND samples-top-race-final ${ARGN})
  set_tests_properties(13-races/refuses/${name} PROPERTIES LABELS samples
                       PASS_REGULAR_EXPRESSION "^${message}[^\n]*\n$")
endfunction()

add_refusal_test(no-such-order "There is no order 3" --order 3)
add_refusal_test(no-number "--order needs a whole number" --order)
add_refusal_test(bad-budget "--stall needs a whole number" --orders --stall 2ms)
