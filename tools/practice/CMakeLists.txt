# This is written while configuring, so that the playground's build has it too.
set(rig "${CMAKE_CURRENT_BINARY_DIR}/rig_source.c")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS rig.js)
file(READ rig.js hex HEX)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}00")
file(CONFIGURE OUTPUT "${rig}"
     CONTENT "const unsigned char rig_source[] = {${bytes}};\n")

add_library(practice STATIC typing.c mark.c review.c mistake.c trial.c
            incident.c topics.c drill.c skills.c json.c "${rig}")
target_include_directories(practice PUBLIC .)
target_link_libraries(practice PUBLIC tools-common
                      PRIVATE explain-core oracle-plans)

add_executable(incident main.c)
target_include_directories(incident PRIVATE ../explain)
target_link_libraries(incident PRIVATE practice)

add_program(tests/practice tests/test_practice.c practice)
add_test(NAME practice/library COMMAND tests-practice)
set_tests_properties(practice/library PROPERTIES LABELS tools TIMEOUT 120)

if(LOOPBOOK_SLOW_TESTS AND LOOPBOOK_NODE)
  add_test(NAME practice/drill-against-node COMMAND "${LOOPBOOK_NODE}"
    "${CMAKE_CURRENT_SOURCE_DIR}/tests/drill_against_node.js" $<TARGET_FILE:learn> 63)
  set_tests_properties(practice/drill-against-node PROPERTIES
    LABELS "tools;node;slow" SKIP_REGULAR_EXPRESSION "Skipped: ")
endif()
