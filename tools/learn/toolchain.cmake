# What a learner's file is compiled with and linked against. The grader calls
# the compiler itself, so a broken exercise can never break the build.
include(CheckCSourceRuns)

set(final "${PROJECT_BINARY_DIR}/chapters/final")
set(archives "${CMAKE_CURRENT_BINARY_DIR}")

# Without -no-pie, older sanitizers crash under the newest kernels' wider
# address randomisation.
set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
list(JOIN sanitizers " " CMAKE_REQUIRED_FLAGS)
set(CMAKE_REQUIRED_LINK_OPTIONS -no-pie)
check_c_source_runs("int main(void) { return 0; }" GRADER_HAS_SANITIZERS)
set(link_flags -pthread -lm -lrt)
if(GRADER_HAS_SANITIZERS)
  list(APPEND link_flags -no-pie)
else()
  message(STATUS "No sanitizers: grading will miss leaks and memory errors")
  set(sanitizers "")
endif()

# With no inlining, a learner's function can replace one of the library's.
set(grading_flags -O0 -g1 ${sanitizers})
set(grading_includes "${final}" "${final}/samples"
    "${CMAKE_CURRENT_SOURCE_DIR}/checker")

# The samples' main() is linked only into a puzzle that has none of its own.
get_target_property(library_sources loopbook SOURCES)
add_library(grading-library STATIC ${library_sources}
            "${final}/samples/sample_main.c")
add_library(grading-harness STATIC checker/harness.c checker/time_limits.c)
foreach(archive grading-library grading-harness)
  target_include_directories(${archive} PRIVATE ${grading_includes})
  set_target_properties(${archive} PROPERTIES
    COMPILE_OPTIONS "${grading_flags}"
    ARCHIVE_OUTPUT_DIRECTORY "$<1:${archives}>")
endforeach()

separate_arguments(own_flags UNIX_COMMAND "${CMAKE_C_COMPILER_ARG1} ${CMAKE_C_FLAGS}")
set(compiler "${CMAKE_C_COMPILER}" ${own_flags} -std=c11 -pipe
    -D_POSIX_C_SOURCE=200809L ${grading_flags}
    -Wall -Wextra -Wpedantic -Wno-unused-parameter -Wno-unused-function
    -Werror=implicit-function-declaration -Werror=return-type
    -Werror=incompatible-pointer-types -Werror=int-conversion)
foreach(folder IN LISTS grading_includes)
  list(APPEND compiler -iquote "${folder}")
endforeach()

function(as_c_strings variable)
  list(TRANSFORM ARGN REPLACE "([\\\"])" "\\\\\\1")
  list(JOIN ARGN "\", \"" joined)
  set(${variable} "\"${joined}\"" PARENT_SCOPE)
endfunction()

as_c_strings(compiler_strings ${compiler})
as_c_strings(link_strings ${link_flags})
configure_file(grader/toolchain.h.in toolchain.h @ONLY)
