# The book shows samples/clear.s as GCC 12's x86-64 code for samples/clear.c.
# That compiler must match it exactly. Any other must at least agree with what
# the book says: only the conditional form jumps, and it is a plain store.
cmake_minimum_required(VERSION 3.25)

if(NOT PROCESSOR STREQUAL x86_64)
  message("Skipped: the listing is for x86-64.")
  return()
endif()

execute_process(COMMAND "${COMPILER}" -O2 -S -masm=intel -fcf-protection=none
                        -o - "${CMAKE_CURRENT_LIST_DIR}/samples/clear.c"
                OUTPUT_VARIABLE raw COMMAND_ERROR_IS_FATAL ANY)

# Keep the instructions, the two functions' labels and the jump's target.
string(REGEX MATCHALL "\n(\t[a-z][^\n#]*|clear_[a-z_]+:|\\.L[0-9]+:)" lines
       "${raw}")
string(JOIN "" assembly ${lines} "\n")
string(REGEX REPLACE "^\n" "" assembly "${assembly}")

set(store "\tmov\t[A-Za-z ]+\\[rdi\\], 0\n")
if(NOT assembly MATCHES
   "^clear_always:\n${store}\tret\nclear_if_set:\n\tcmp[^\n]*\n\tje[^\n]*\n${store}")
  message(FATAL_ERROR "The book does not describe this:\n${assembly}")
endif()

file(READ "${CMAKE_CURRENT_LIST_DIR}/samples/clear.s" shown)
if(VERSION MATCHES "^GNU 12\\." AND NOT assembly STREQUAL shown)
  message(FATAL_ERROR "samples/clear.s should read:\n${assembly}")
endif()
