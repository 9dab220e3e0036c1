# Builds test_`name`.c, and the sources in ARGN, on the finished library.
function(add_reliability_test name labels)
  add_executable(reliability-${name} test_${name}.c ${ARGN})
  target_link_libraries(reliability-${name} PRIVATE loopbook-check)
  set_target_properties(reliability-${name} PROPERTIES OUTPUT_NAME ${name}
    RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/bin/reliability>")
  add_test(NAME reliability/${name} COMMAND reliability-${name})
  set_tests_properties(reliability/${name} PROPERTIES
                       LABELS "reliability;${labels}" TIMEOUT 120
                       SKIP_REGULAR_EXPRESSION "Skipped: ")
endfunction()

add_reliability_test(faults threads faults.c workload.c)
add_reliability_test(handles threads parts.c)
add_reliability_test(jobs threads)
add_reliability_test(load "")
add_reliability_test(models "")
add_reliability_test(system_calls "")

# The linker sends these calls through faults.c.
set(wrapped malloc calloc realloc free pthread_create epoll_create1 epoll_ctl
            epoll_wait poll pipe open fcntl read write socket bind listen accept
            connect recv send shutdown)
list(TRANSFORM wrapped PREPEND "LINKER:--wrap=")
target_link_options(reliability-faults PRIVATE ${wrapped})
