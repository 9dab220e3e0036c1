# The chapters are the library. Each is a layer over the ones before it.
include(stages.cmake)
include(programs.cmake)
include(stand_ins.cmake)
include(tests.cmake)

file(GLOB chapters CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
     [0-9][0-9]-*)
# Chapter 0 is a program by itself, and no layer.
list(REMOVE_ITEM chapters 00-first-loop)

stage(final "support;${chapters}")
add_stage_library(loopbook final)
target_include_directories(loopbook PUBLIC
                           "$<BUILD_INTERFACE:${STAGES}/include>")
add_library(loopbook::loopbook ALIAS loopbook)
if(NOT CMAKE_BUILD_TYPE AND NOT LOOPBOOK_SANITIZE)
  target_compile_options(loopbook PRIVATE -O2)
endif()

if(NOT PROJECT_IS_TOP_LEVEL)
  # Searched after the user's own folders, which may have a list.h too.
  set_target_properties(loopbook PROPERTIES SYSTEM ON)
  return()
endif()

include(install.cmake)

add_support_libraries(loopbook final)
add_stage_test(support/output output output final loopbook)
include(00-first-loop/extras.cmake OPTIONAL)
set(layers support)
set(previous "")
set(previous_library "")
foreach(chapter IN LISTS chapters)
  string(SUBSTRING ${chapter} 0 2 number)
  set(library stage-${number})
  list(APPEND layers ${chapter})

  stage(${chapter} "${layers}")
  note_changed_files(${chapter} "${previous}")
  add_stage_library(${library} ${chapter})
  add_scarce_library(${library}-scarce ${chapter})
  add_support_libraries(${library} ${chapter})
  add_chapter_program(${chapter} ${library})
  if(replaces AND LOOPBOOK_SLOW_TESTS)
    repeat_earlier_tests(${chapter} ${library})
  endif()
  add_chapter_tests(${chapter} ${library})
  add_chapter_samples(${chapter} ${library} "${previous_library}")

  # Whatever else a chapter needs built or tested.
  include(${chapter}/extras.cmake OPTIONAL)
  set(previous ${chapter})
  set(previous_library ${library})
endforeach()
add_library(loopbook-scarce ALIAS ${library}-scarce)

announce(stage-04 "the loop of chapter 4")
announce(loopbook "the finished library")

include(released/tests.cmake)

add_test(NAME samples/orders-are-the-explorers
         WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
         COMMAND "${CMAKE_COMMAND}" "-DEXPLAIN=$<TARGET_FILE:explain>"
                 -P "${CMAKE_CURRENT_SOURCE_DIR}/check_claims.cmake")
set_tests_properties(samples/orders-are-the-explorers PROPERTIES LABELS samples)
add_test(NAME pieces-know-only-earlier-pieces
         COMMAND "${CMAKE_COMMAND}" "-DCHAPTERS=${CMAKE_CURRENT_SOURCE_DIR}"
                 "-DSTAGES=${STAGES}" "-DCOMPILER=${CMAKE_C_COMPILER}"
                 -P "${CMAKE_CURRENT_SOURCE_DIR}/check_layers.cmake")
