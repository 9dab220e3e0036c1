# Checks that BUILT, the targets that `start` waits for, has every program that
# BOOK runs, steps through, or gives as a command.
cmake_minimum_required(VERSION 3.25)

file(READ "${BOOK}" prose)
string(REGEX MATCHALL "\n(<!-- (run|step): |build/bin/)[a-z0-9/-]+" programs
       "${prose}")
list(TRANSFORM programs REPLACE "^\n(<!-- [a-z]+: |build/bin/)" "")
list(TRANSFORM programs REPLACE / -)
if(NOT programs)
  message(FATAL_ERROR "Found no program in ${BOOK}")
endif()
list(REMOVE_ITEM programs ${BUILT})
if(programs)
  message(FATAL_ERROR "The book runs what `start` does not build: ${programs}")
endif()
