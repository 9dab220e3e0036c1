# The bridge answers to libuv's names, so it is no part of the library. This is
# the book's own copy, on chapter 6's loop; `learn node --real` builds a reader's.
set(bridge_stage "${STAGES}/${chapter}/node")
file(MAKE_DIRECTORY "${bridge_stage}")
file(GLOB files CONFIGURE_DEPENDS "${CMAKE_CURRENT_LIST_DIR}/node/*.[ch]"
     "${CMAKE_CURRENT_LIST_DIR}/guest.[ch]")
file(GLOB sources "${STAGES}/06-stop-flag/*.c")
list(FILTER sources EXCLUDE REGEX "/main\\.c$")
foreach(file IN LISTS files)
  cmake_path(GET file FILENAME name)
  file(CREATE_LINK "${file}" "${bridge_stage}/${name}" SYMBOLIC)
  list(APPEND sources "${bridge_stage}/${name}")
endforeach()

add_library(bridge MODULE EXCLUDE_FROM_ALL ${sources})
target_include_directories(bridge PRIVATE "${STAGES}/06-stop-flag")
target_compile_options(bridge PRIVATE -O2)
target_link_libraries(bridge PRIVATE ${CMAKE_DL_LIBS})
target_link_options(bridge PRIVATE
                    "$<$<PLATFORM_ID:Darwin>:LINKER:-undefined,dynamic_lookup>")
set_target_properties(bridge PROPERTIES PREFIX "" C_VISIBILITY_PRESET hidden
                      LIBRARY_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}>")

function(add_bridge_test name)
  add_test(NAME ${chapter}/${name} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
           COMMAND "${LOOPBOOK_NODE}" "${CMAKE_CURRENT_LIST_DIR}/tests/${name}.js"
                   ${ARGN})
  set_tests_properties(${chapter}/${name} PROPERTIES LABELS "node;slow"
                       TIMEOUT 900 SKIP_REGULAR_EXPRESSION "Skipped: ")
endfunction()

if(LOOPBOOK_SLOW_TESTS AND LOOPBOOK_NODE AND NOT LOOPBOOK_SANITIZE)
  add_bridge_test(real-node "$<TARGET_FILE:learn>")
  if(LINUX)
    set_target_properties(bridge PROPERTIES EXCLUDE_FROM_ALL OFF)
    add_bridge_test(recorded-orders "$<TARGET_FILE:bridge>")
  endif()
endif()
