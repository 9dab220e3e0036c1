# The three views of the conditional store.
set(here "${CMAKE_CURRENT_LIST_DIR}")
set(staged "${STAGES}/${chapter}/samples")

add_library(clear-forms STATIC "${staged}/clear.c")
# Aligned alike, or their addresses alone would make one of them slower.
target_compile_options(clear-forms PRIVATE -O2 -falign-functions=64)

add_program(samples/cache-line "${staged}/cache-line.c" "${library};clear-forms")
target_compile_options(samples-cache-line PRIVATE -O2 -falign-loops=64)

add_program(samples/read-only-flag "${staged}/read-only-flag.c"
            "${library};clear-forms")
add_program(samples/read-only-flag-final
            "${STAGES}/final/samples/read-only-flag.c" "loopbook;clear-forms")
foreach(name read-only-flag read-only-flag-final)
  add_output_test(${chapter}/${name} samples
                  "${here}/samples/read-only-flag.expected"
                  "${PROJECT_BINARY_DIR}/bin/samples/${name}")
endforeach()

add_test(NAME ${chapter}/assembly
         COMMAND "${CMAKE_COMMAND}" "-DCOMPILER=${CMAKE_C_COMPILER}"
                 "-DVERSION=${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}"
                 "-DPROCESSOR=${CMAKE_SYSTEM_PROCESSOR}"
                 -P "${here}/check_assembly.cmake")
set_tests_properties(${chapter}/assembly PROPERTIES LABELS book
                     SKIP_REGULAR_EXPRESSION "Skipped: ")
