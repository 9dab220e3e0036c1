# Checks that every program that BOOK runs, steps through, or gives as a command
# is among START, the targets that `start` waits for. In the parts after the
# first it may be among SAMPLES instead, if the part says how to build those.
cmake_minimum_required(VERSION 3.25)

function(require_built prose built)
  string(REGEX MATCHALL "\n(<!-- (run|step): |build/bin/)[a-z0-9/-]+" programs
         "${prose}")
  list(TRANSFORM programs REPLACE "^\n(<!-- [a-z]+: |build/bin/)" "")
  list(TRANSFORM programs REPLACE / -)
  if(NOT programs)
    message(FATAL_ERROR "Found no program in ${BOOK}")
  endif()
  list(REMOVE_ITEM programs ${built})
  if(programs)
    message(FATAL_ERROR "The book runs what has not been built: ${programs}")
  endif()
endfunction()

file(READ "${BOOK}" prose)
string(REGEX REPLACE "\n# Part II\\..*\n## Appendix A\\." "" early_prose "${prose}")
require_built("${early_prose}" "${START}")
require_built("${prose}" "${START};${SAMPLES}")

string(REGEX MATCHALL "\n# Part I[IV][^#;]*" openings "${prose}")
list(FILTER openings EXCLUDE REGEX "cmake --build build --target samples")
if(openings)
  message(FATAL_ERROR "This does not say how to build its samples:${openings}")
endif()
