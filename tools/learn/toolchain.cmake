# How a learner's file is compiled and linked. The grader calls the compiler
# itself, so a broken exercise can never break the build.
include(CheckCCompilerFlag)
include(CheckCSourceRuns)

# A variable that was never set then holds rubbish that the grader recognises.
set(filling -ftrivial-auto-var-init=pattern)
check_c_compiler_flag(${filling} GRADER_FILLS_LOCALS)
if(NOT GRADER_FILLS_LOCALS)
  set(filling "")
endif()

set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
list(JOIN sanitizers " " CMAKE_REQUIRED_FLAGS)
if(LINUX)
  # Older sanitizers crash under the newest kernels' wider address
  # randomisation. The second option spares the linker from reading the
  # libraries that the sanitizers' own depend on, which is half of its time.
  set(CMAKE_REQUIRED_LINK_OPTIONS -no-pie -Wl,--allow-shlib-undefined)
endif()

# A sanitizer that cannot look for leaks refuses to start when it is asked to.
function(check_sanitizers result leaks)
  check_c_source_runs("
    const char *__asan_default_options(void) { return \"detect_leaks=${leaks}\"; }
    int main(void) { return 0; }" ${result})
endfunction()

set(GRADER_FINDS_LEAKS OFF)
if(NOT LOOPBOOK_PORTABLE)
  check_sanitizers(HAS_LEAK_SANITIZER 1)
  set(GRADER_FINDS_LEAKS ${HAS_LEAK_SANITIZER})
endif()
if(GRADER_FINDS_LEAKS)
  set(GRADER_HAS_SANITIZERS ON)
else()
  check_sanitizers(GRADER_HAS_SANITIZERS 0)
endif()

separate_arguments(link_flags UNIX_COMMAND "${CMAKE_EXE_LINKER_FLAGS} -pthread -lm")
if(GRADER_HAS_SANITIZERS)
  list(APPEND link_flags ${CMAKE_REQUIRED_LINK_OPTIONS})
  if(CMAKE_C_COMPILER_ID STREQUAL GNU)
    # Or it would not check an array that is a struct's last member.
    list(PREPEND sanitizers -fsanitize=bounds-strict)
  endif()
else()
  message(STATUS "No sanitizers: grading will miss most memory errors")
  set(sanitizers "")
endif()

separate_arguments(own_flags UNIX_COMMAND "${CMAKE_C_COMPILER_ARG1} ${CMAKE_C_FLAGS}")
list(TRANSFORM FEATURE_MACROS PREPEND -D OUTPUT_VARIABLE features)
set(compiler "${CMAKE_C_COMPILER}" ${own_flags} -std=c11 -pipe
    ${features} -O0 -g1 ${sanitizers} ${filling}
    -Wall -Wextra -Wpedantic -Wno-unused-parameter -Wno-unused-function
    -Werror=implicit-function-declaration -Werror=return-type
    -Werror=incompatible-pointer-types -Werror=int-conversion)
if(APPLE AND CMAKE_OSX_SYSROOT)
  list(APPEND compiler -isysroot "${CMAKE_OSX_SYSROOT}")
endif()
if(LOOPBOOK_PORTABLE)
  list(APPEND compiler -DLOOPBOOK_PORTABLE)
endif()

include(former_headers.cmake)
set(final "${PROJECT_BINARY_DIR}/chapters/final")
set(grading_includes "${final}" "${final}/samples"
    "${CMAKE_CURRENT_SOURCE_DIR}/checker" "${former_headers}")

# `learn node` links these with the learner's loop. The generator expression
# stops multi-config generators adding a subfolder.
set(archives "${CMAKE_CURRENT_BINARY_DIR}")
set_target_properties(explain-front tools-common PROPERTIES
                      ARCHIVE_OUTPUT_DIRECTORY "$<1:${archives}>")

function(as_c_strings variable)
  list(TRANSFORM ARGN REPLACE "([\\\"])" "\\\\\\1")
  list(JOIN ARGN "\", \"" joined)
  set(${variable} "\"${joined}\"" PARENT_SCOPE)
endfunction()

as_c_strings(compiler_strings ${compiler})
as_c_strings(link_strings ${link_flags})
configure_file(grader/toolchain.h.in toolchain.h @ONLY)
