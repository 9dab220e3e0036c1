cmake_minimum_required(VERSION 3.25)
project(loopbook VERSION 1.0.0 LANGUAGES C
        DESCRIPTION "Node's event loop, built chapter by chapter in C")

option(LOOPBOOK_WERROR "Treat compiler warnings as errors" OFF)
option(LOOPBOOK_SLOW_TESTS "Also register the long tests, labelled slow" OFF)
option(LOOPBOOK_PORTABLE "Use only what every system has, even on Linux" OFF)
set(LOOPBOOK_SANITIZE "" CACHE STRING
    "Sanitizers for the whole build, such as address,undefined or thread")

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
# POSIX with its X/Open part. macOS then hides mkdtemp(), unless it is asked for
# its own additions too. FreeBSD would hide INADDR_LOOPBACK, and needs no asking.
set(FEATURE_MACROS "")
if(APPLE)
  set(FEATURE_MACROS _XOPEN_SOURCE=700 _DARWIN_C_SOURCE)
elseif(NOT CMAKE_SYSTEM_NAME STREQUAL FreeBSD)
  set(FEATURE_MACROS _XOPEN_SOURCE=700)
endif()
add_compile_definitions(${FEATURE_MACROS})
if(LOOPBOOK_PORTABLE)
  add_compile_definitions(LOOPBOOK_PORTABLE)
endif()
add_compile_options(-Wall -Wextra -Wpedantic)
if(LOOPBOOK_WERROR)
  add_compile_options(-Werror)
endif()
if(LOOPBOOK_SANITIZE)
  add_compile_options(-fsanitize=${LOOPBOOK_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${LOOPBOOK_SANITIZE})
endif()
set(CMAKE_REQUIRED_QUIET ON)
find_package(Threads REQUIRED)

if(PROJECT_IS_TOP_LEVEL)
  enable_testing()
  # Make starts a process to announce each file, and these files are tiny.
  set_property(GLOBAL PROPERTY RULE_MESSAGES OFF)
  set_property(GLOBAL PROPERTY TARGET_MESSAGES OFF)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  # The generator expression stops multi-config generators adding a subfolder.
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/bin>")
  if(NOT CMAKE_BUILD_TYPE)
    add_compile_options(-g)
  endif()
  find_program(LOOPBOOK_NODE node DOC "Node, the optional judge of the samples")
endif()

# The build is otherwise silent, so a few large targets say when they are done.
function(announce target what)
  add_custom_command(TARGET ${target} POST_BUILD VERBATIM
                     COMMAND "${CMAKE_COMMAND}" -E echo "  Built ${what}.")
endfunction()

add_subdirectory(chapters)

# A project that fetches this one wants the library and nothing else.
if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(tools)
endif()
