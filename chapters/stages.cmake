# A stage is one folder that holds a chapter's whole program: links to the
# newest file of each name. Everything compiles there. With -I instead,
# `#include "loop.h"` would find the including file's own, older header.

include(layer_rules.cmake)

set(STAGES "${PROJECT_BINARY_DIR}/chapters" CACHE INTERNAL "")

file(MAKE_DIRECTORY "${STAGES}/include")
# This one is also what lets a program say <loopbook/runtime.h>.
file(CREATE_LINK ../final "${STAGES}/include/loopbook" SYMBOLIC RESULT linked)
if(NOT linked STREQUAL 0)
  message(FATAL_ERROR "The build needs symbolic links, and cannot make one in "
    "${PROJECT_BINARY_DIR}. Move the book to a disk that has them. On Windows, "
    "use WSL, and a folder in its own home rather than under /mnt/c.")
endif()

# Fills the stage `name` from `layers`, a list of chapters, oldest first.
function(stage name layers)
  set(staged "")
  foreach(layer IN LISTS layers)
    set(root "${CMAKE_CURRENT_SOURCE_DIR}/${layer}")
    file(GLOB files CONFIGURE_DEPENDS RELATIVE "${root}"
         "${root}/*.[ch]" "${root}/tests/*.[ch]" "${root}/samples/*.[ch]")
    foreach(file IN LISTS files)
      set(newest_${file} "${root}/${file}")
    endforeach()
    list(APPEND staged ${files})
  endforeach()
  list(REMOVE_DUPLICATES staged)
  if(name STREQUAL final)
    list(REMOVE_ITEM staged main.c)
  endif()

  set(stage "${STAGES}/${name}")
  file(GLOB_RECURSE stale RELATIVE "${stage}" "${stage}/*.[ch]")
  list(REMOVE_ITEM stale ${staged})
  foreach(file IN LISTS stale)
    file(REMOVE "${stage}/${file}")
  endforeach()

  file(MAKE_DIRECTORY "${stage}/tests" "${stage}/samples")
  foreach(file IN LISTS staged)
    file(CREATE_LINK "${newest_${file}}" "${stage}/${file}" SYMBOLIC)
  endforeach()
endfunction()

# Notes which of a stage's sources cannot be borrowed from the `previous` stage:
# compiled_in_FILE becomes `chapter`. Sets `replaces` if the chapter has a new
# version of any file of the library.
function(note_changed_files chapter previous)
  set(root "${CMAKE_CURRENT_SOURCE_DIR}/${chapter}")
  file(GLOB own RELATIVE "${root}" "${root}/*.[ch]")
  file(GLOB sources RELATIVE "${STAGES}/${chapter}" "${STAGES}/${chapter}/*.c")
  list(REMOVE_ITEM own main.c)
  set(assemblers ${sources})
  list(FILTER assemblers INCLUDE REGEX "${ASSEMBLERS}")
  set(changed ${own})
  set(replaces FALSE)

  if(NOT previous)
    set(changed ${sources})
  endif()
  foreach(file IN LISTS own)
    if(previous AND EXISTS "${STAGES}/${previous}/${file}")
      set(replaces TRUE)
      if(file MATCHES "${OUTER_HEADERS}")
        list(APPEND changed ${assemblers})
      elseif(file MATCHES "\\.h$")
        list(APPEND changed ${sources})
      endif()
    endif()
  endforeach()

  foreach(file IN LISTS changed)
    set(compiled_in_${file} ${chapter} PARENT_SCOPE)
  endforeach()
  set(replaces ${replaces} PARENT_SCOPE)
endfunction()

# Everything in a stage but its main.c. A chapter's `target` is stage-NN and some
# suffix, and borrows what an earlier target of that kind has already compiled.
function(add_stage_library target name)
  file(GLOB files RELATIVE "${STAGES}/${name}" "${STAGES}/${name}/*.c")
  list(REMOVE_ITEM files main.c)
  set(sources "")
  foreach(file IN LISTS files)
    if(name STREQUAL final OR compiled_in_${file} STREQUAL name)
      list(APPEND sources "${STAGES}/${name}/${file}")
    else()
      string(SUBSTRING ${compiled_in_${file}} 0 2 number)
      string(REGEX REPLACE "[0-9][0-9]" ${number} lender ${target})
      list(APPEND sources "$<FILTER:$<TARGET_OBJECTS:${lender}>,INCLUDE,/${file}.o>")
    endif()
  endforeach()
  add_library(${target} STATIC ${sources})
  set_target_properties(${target} PROPERTIES LINKER_LANGUAGE C)
  target_include_directories(${target} PUBLIC
                             "$<BUILD_INTERFACE:${STAGES}/${name}>")
  target_link_libraries(${target} PUBLIC Threads::Threads)
endfunction()
