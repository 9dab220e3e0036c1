wrap_allocator(net_scarcity)

add_program(shout "${CMAKE_CURRENT_LIST_DIR}/example/shout.c" loopbook)

# Its figures depend on the kernel, so only their form is tested.
add_program(samples/nagle "${STAGES}/${chapter}/samples/nagle.c" ${library})
add_test(NAME ${chapter}/nagle COMMAND samples-nagle)
set_tests_properties(${chapter}/nagle PROPERTIES LABELS samples TIMEOUT 60
                     PASS_REGULAR_EXPRESSION "^with Nagle.*\nwithout Nagle")

function(add_driver name)
  add_program(tests/${name} "${STAGES}/final/tests/drive_${name}.c" loopbook)
  target_link_libraries(tests-${name} PRIVATE loopbook-check)
  add_test(NAME ${chapter}/${name} COMMAND tests-${name})
  set_tests_properties(${chapter}/${name} PROPERTIES LABELS chapters TIMEOUT 60)
endfunction()

add_driver(example)
target_compile_definitions(tests-example PRIVATE "EXAMPLE=\"$<TARGET_FILE:shout>\"")
add_dependencies(tests-example shout)

# The grader does not demand a lingering close, but the solution must have one.
set(server 14-5-a-file-server)
if(EXISTS "${PROJECT_SOURCE_DIR}/solutions/${server}/exercise.c")
  add_driver(file_server)
  target_sources(tests-file_server PRIVATE
                 "${PROJECT_SOURCE_DIR}/solutions/${server}/exercise.c")
  target_include_directories(tests-file_server PRIVATE
                             "${PROJECT_SOURCE_DIR}/exercises/${server}")
endif()
