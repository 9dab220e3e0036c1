add_executable(bench main.c compare.c tables.c)
target_link_libraries(bench PRIVATE tools-common)
add_dependencies(bench learn)
add_subdirectory(sides)

add_test(NAME bench/does-the-work
         COMMAND "${CMAKE_COMMAND}" "-DBENCH=$<TARGET_FILE:bench>"
                 "-DPEERS=${peers}" -P "${CMAKE_CURRENT_SOURCE_DIR}/check_rows.cmake")
set_tests_properties(bench/does-the-work PROPERTIES LABELS bench TIMEOUT 120
                     SKIP_REGULAR_EXPRESSION "Skipped: ")

if(LOOPBOOK_SLOW_TESTS)
  add_test(NAME bench/does-the-bridged-work
           COMMAND bench --quick --tsv http imm-chain)
  set_tests_properties(bench/does-the-bridged-work PROPERTIES TIMEOUT 300
                       LABELS "bench;node;slow" SKIP_REGULAR_EXPRESSION missing)
endif()
