file(GLOB sources CONFIGURE_DEPENDS
     support/*.c syntax/*.c compiler/*.c machine/*.c builtins/*.c printing/*.c
     node/*.c report/*.c)
add_library(explain-core STATIC ${sources})
target_include_directories(explain-core PUBLIC .)
target_link_libraries(explain-core PUBLIC loopbook tools-common m)

# The limits are meant to be reached within 2 s, in the default build too. Only
# the files that every step passes through are optimised, as that takes time.
if(NOT CMAKE_BUILD_TYPE)
  set_source_files_properties(
    machine/interpreter.c machine/operators.c machine/calls.c
    machine/properties.c support/unicode.c support/arena.c
    PROPERTIES COMPILE_OPTIONS -O2)
endif()

add_executable(explain main.c)
target_link_libraries(explain PRIVATE explain-core)
# Sanitizers make every step slower, so the limit on time stretches to match.
set(slowdown 1)
if(LOOPBOOK_SANITIZE)
  set(slowdown 20)
endif()
target_compile_definitions(explain PRIVATE SLOWDOWN=${slowdown})

add_subdirectory(tests)
