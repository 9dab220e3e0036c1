# Lets a test stand in for functions of the C library, with no help from the
# linker: in `target`, and whatever links it, each NAME in ARGN means the test's
# __wrap_NAME(), which can call __real_NAME().
function(stand_in_for target)
  file(READ "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/stand_in.h.in" form)
  set(prelude "")
  # These come first, so that the system's own declarations are not renamed.
  foreach(header fcntl poll pthread signal stdio stdlib sys/socket unistd)
    string(APPEND prelude "#include <${header}.h>\n")
  endforeach()
  string(APPEND prelude "#ifdef __linux__\n#include <sys/epoll.h>\n#endif\n")
  foreach(name IN LISTS ARGN)
    set(exists 1)
    if(name MATCHES "^epoll_")
      set(exists "defined(__linux__)")
    endif()
    set(real ${name})
    string(CONFIGURE "${form}" stand_in @ONLY)
    string(APPEND prelude "#if ${exists}\n${stand_in}#endif\n")
  endforeach()

  set(file "${PROJECT_BINARY_DIR}/stand-ins/${target}.h")
  file(CONFIGURE OUTPUT "${file}" CONTENT "${prelude}")
  target_compile_options(${target} PUBLIC "--include=${file}")
  # Editors and clang-tidy should see the library as it is written.
  set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON
                        EXPORT_COMPILE_COMMANDS OFF)
endfunction()
