# This is written while configuring, so that the playground's build has it too.
file(GLOB SCRIPTS CONFIGURE_DEPENDS builtins/*.js printing/*.js node/*.js)
set(GAPS "${CMAKE_CURRENT_SOURCE_DIR}/builtins/gaps.txt")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${SCRIPTS} "${GAPS}")
set(OUTPUT "${CMAKE_CURRENT_BINARY_DIR}/own_scripts.c")
include(embed.cmake)

# The code is compiled once, against the library's headers, and linked twice:
# with the book's loop here, and with a reader's own by `learn`.
file(GLOB sources CONFIGURE_DEPENDS
     support/*.c syntax/*.c compiler/*.c machine/*.c builtins/*.c printing/*.c
     node/*.c search/*.c report/*.c)
add_library(explain-core OBJECT explain.c ${sources} "${OUTPUT}")
target_include_directories(explain-core PUBLIC .
  $<TARGET_PROPERTY:loopbook,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(explain-core PUBLIC tools-common m)

# The limits are meant to be reached within 2 s, in the default build too. Only
# the files that every step passes through are optimised, as that takes time.
if(NOT CMAKE_BUILD_TYPE)
  set_source_files_properties(
    machine/interpreter.c machine/operators.c machine/calls.c
    machine/properties.c support/unicode.c support/arena.c builtins/builtins.c
    PROPERTIES COMPILE_OPTIONS -O2)
endif()

set(page "${CMAKE_CURRENT_BINARY_DIR}/player_page.c")
add_custom_command(OUTPUT "${page}" DEPENDS embed.cmake DEPFILE "${page}.d"
  COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${page}"
          "-DPLAYER=${PROJECT_SOURCE_DIR}/tools/site/player"
          "-DLIBRARY=${STAGES}/final"
          -P "${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake" VERBATIM)

file(GLOB scripts CONFIGURE_DEPENDS live/*.cjs)
set(recorder "${CMAKE_CURRENT_BINARY_DIR}/recorder_scripts.c")
add_custom_command(OUTPUT "${recorder}" DEPENDS embed.cmake ${scripts}
  COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${recorder}" "-DRECORDER=${scripts}"
          -P "${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake" VERBATIM)

add_library(explain-front STATIC main.c html.c
            live/launch.c live/records.c live/conclusion.c
            "${page}" "${recorder}")
target_link_libraries(explain-front PUBLIC explain-core)
announce(explain-front "the JavaScript evaluator")

add_executable(explain $<TARGET_OBJECTS:explain-front>
                       $<TARGET_OBJECTS:explain-core>)
target_link_libraries(explain PRIVATE explain-front loopbook)

add_subdirectory(tests)
