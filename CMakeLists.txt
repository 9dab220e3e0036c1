cmake_minimum_required(VERSION 3.25)
project(loopbook VERSION 1.0.0 LANGUAGES C
        DESCRIPTION "Node's event loop, built chapter by chapter in C")

option(LOOPBOOK_WERROR "Treat compiler warnings as errors" OFF)
option(LOOPBOOK_SLOW_TESTS "Also register the long tests, labelled slow" OFF)
set(LOOPBOOK_SANITIZE "" CACHE STRING
    "Sanitizers for the whole build, such as address,undefined or thread")

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
add_compile_definitions(_POSIX_C_SOURCE=200809L)
add_compile_options(-Wall -Wextra -Wpedantic)
if(LOOPBOOK_WERROR)
  add_compile_options(-Werror)
endif()
if(LOOPBOOK_SANITIZE)
  add_compile_options(-fsanitize=${LOOPBOOK_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${LOOPBOOK_SANITIZE})
endif()
find_package(Threads REQUIRED)

if(PROJECT_IS_TOP_LEVEL)
  enable_testing()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  # The generator expression stops multi-config generators adding a subfolder.
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/bin>")
  if(NOT CMAKE_BUILD_TYPE)
    add_compile_options(-g)
  endif()
  find_program(LOOPBOOK_NODE node DOC "Node, the optional judge of the samples")
endif()

add_subdirectory(chapters)

# A project that fetches this one wants the library and nothing else.
if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(tools)
endif()
