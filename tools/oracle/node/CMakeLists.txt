# The drill makes its puzzles with this part too.
add_library(oracle-plans STATIC generate.c javascript.c)
target_include_directories(oracle-plans PUBLIC .)
target_link_libraries(oracle-plans PUBLIC loopbook tools-common)

add_library(oracle-node-plans STATIC perform.c)
target_link_libraries(oracle-node-plans PUBLIC oracle-plans)
add_library(oracle-node-main OBJECT main.c)
target_link_libraries(oracle-node-main PUBLIC oracle-node-plans)

# Builds the oracle as `target`, with any extra sources that follow.
function(add_node_oracle target)
  add_executable(${target} ${ARGN})
  target_link_libraries(${target} PRIVATE oracle-node-main)
endfunction()

add_node_oracle(oracle-node)

# A faulty oracle has its own copy of one file of the library, whose calls of
# each function in ARGN go to swapped_NAME() in swap_`fault`.c.
function(add_faulty_oracle fault file)
  set(copy "${CMAKE_CURRENT_BINARY_DIR}/swapped_${file}")
  file(CONFIGURE OUTPUT "${copy}" CONTENT "#include \"${file}\"\n")
  list(TRANSFORM ARGN REPLACE ".+" "\\0=swapped_\\0" OUTPUT_VARIABLE renamed)
  set_source_files_properties("${copy}" PROPERTIES COMPILE_DEFINITIONS "${renamed}")
  add_node_oracle(oracle-node-swapped-${fault} swap_${fault}.c "${copy}")
endfunction()

add_faulty_oracle(phases turn.c hooks_run timers_run)
add_faulty_oracle(queues drain.c ticks_run)

add_executable(oracle-node-merging check_merging.c)
target_link_libraries(oracle-node-merging PRIVATE oracle-node-plans)
add_test(NAME oracle/node/merging-loses-nothing COMMAND oracle-node-merging 200)
set_tests_properties(oracle/node/merging-loses-nothing PROPERTIES LABELS oracle)

function(add_node_test name labels program)
  if(LOOPBOOK_NODE)
    add_test(NAME oracle/node/${name}
             COMMAND ${program} --node "${LOOPBOOK_NODE}" ${ARGN})
  else()
    add_test(NAME oracle/node/${name} COMMAND "${CMAKE_COMMAND}" -E echo
             "Skipped: Node is not installed.")
  endif()
  set_tests_properties(oracle/node/${name} PROPERTIES LABELS "${labels}"
                       TIMEOUT 900 SKIP_REGULAR_EXPRESSION "Skipped: ")
endfunction()

add_node_test(agrees oracle oracle-node --count 35)
if(LOOPBOOK_SLOW_TESTS)
  add_test(NAME oracle/node/merging-at-length COMMAND oracle-node-merging 3500)
  set_tests_properties(oracle/node/merging-at-length PROPERTIES
                       LABELS "oracle;slow")
  add_node_test(agrees-at-length "oracle;slow" oracle-node --seed 36 --count 215)
endif()

# These seeds are among those that the sound loop must agree on.
foreach(fault swapped-phases swapped-queues)
  add_node_test(catches-${fault} oracle oracle-node-${fault} --seed 29 --count 7)
  set_tests_properties(oracle/node/catches-${fault} PROPERTIES
                       PASS_REGULAR_EXPRESSION "Disagreement on seed [0-9]+:")
endforeach()
