# A stage is one folder that holds a chapter's whole program: links to the
# newest file of each name. Everything compiles there. With -I instead,
# `#include "loop.h"` would find the including file's own, older header.

set(STAGES "${PROJECT_BINARY_DIR}/chapters")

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

# Everything in a stage but its main.c.
function(add_stage_library target name)
  file(GLOB sources "${STAGES}/${name}/*.c")
  list(FILTER sources EXCLUDE REGEX "/main\\.c$")
  add_library(${target} STATIC ${sources})
  target_include_directories(${target} PUBLIC
                             "$<BUILD_INTERFACE:${STAGES}/${name}>")
  target_link_libraries(${target} PUBLIC Threads::Threads)
endfunction()
