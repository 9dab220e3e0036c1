# Builds the sides that this machine has the libraries for, tells `bench` where
# they are, and lists the peers among them in `peers`.

# Everything here gets -O2, whatever the build type. In the default build the
# finished library has it already; in any other it is compiled once more.
add_compile_options(-O2)
set(library loopbook)
if(CMAKE_BUILD_TYPE OR CMAKE_CONFIGURATION_TYPES OR LOOPBOOK_SANITIZE)
  set(library bench-library)
  add_library(bench-library STATIC $<TARGET_PROPERTY:loopbook,SOURCES>)
  target_include_directories(bench-library PUBLIC
                             $<TARGET_PROPERTY:loopbook,INCLUDE_DIRECTORIES>)
  target_link_libraries(bench-library PUBLIC Threads::Threads)
endif()

find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(LIBUV QUIET IMPORTED_TARGET libuv>=1.48)
endif()
find_path(LIBEV_INCLUDE_DIR ev.h)
find_library(LIBEV_LIBRARY ev)

add_library(bench-side OBJECT side.c)

# Builds build/bin/bench-sides/`name`, linked with the libraries in ARGN.
function(add_side name)
  add_program(bench-sides/${name} ${name}.c bench-side)
  target_link_libraries(bench-sides-${name} PRIVATE ${ARGN})
  add_dependencies(bench bench-sides-${name})
  set(${name}_path "$<TARGET_FILE:bench-sides-${name}>" PARENT_SCOPE)
endfunction()

add_side(loopbook ${library})
set(peers "")
set(note "Built by ${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}, -O2")
if(LOOPBOOK_SANITIZE)
  string(APPEND note ", with sanitizers, which spoil the figures")
endif()

if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  add_side(epoll)
  list(APPEND peers epoll)
endif()

if(LIBUV_FOUND)
  add_side(libuv PkgConfig::LIBUV)
  target_compile_definitions(bench-sides-libuv PRIVATE _DEFAULT_SOURCE)
  list(APPEND peers libuv)
  string(APPEND note ", beside libuv ${LIBUV_VERSION}")
endif()

if(LIBEV_INCLUDE_DIR AND LIBEV_LIBRARY)
  add_side(libev "${LIBEV_LIBRARY}")
  target_include_directories(bench-sides-libev SYSTEM PRIVATE
                             "${LIBEV_INCLUDE_DIR}")
  # libev's macros treat every kind of watcher as its common first part.
  target_compile_options(bench-sides-libev PRIVATE -fno-strict-aliasing)
  list(APPEND peers libev)
endif()

if(LOOPBOOK_NODE)
  set(node_path "${LOOPBOOK_NODE}")
  list(APPEND peers node)
endif()

target_compile_definitions(bench PRIVATE
  "LOOPBOOK_PROGRAM=\"${loopbook_path}\"" "EPOLL_PROGRAM=\"${epoll_path}\""
  "LIBUV_PROGRAM=\"${libuv_path}\"" "LIBEV_PROGRAM=\"${libev_path}\""
  "NODE_PROGRAM=\"${node_path}\"" "LEARN_PROGRAM=\"$<TARGET_FILE:learn>\""
  "NODE_SCRIPT=\"${CMAKE_CURRENT_SOURCE_DIR}/node.js\""
  "BUILD_NOTE=\"${note}.\"")
set(peers "${peers}" PARENT_SCOPE)
