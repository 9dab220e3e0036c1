# What `cmake --install` gives: the finished library, its headers, a pkg-config
# file and a CMake package. None names the prefix, so the folder can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(packaging "${CMAKE_CURRENT_LIST_DIR}/packaging")
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/loopbook")
# Names such as list.h are too plain to share a folder with anyone else's.
set(header_folder "${CMAKE_INSTALL_INCLUDEDIR}/loopbook")

install(TARGETS loopbook EXPORT loopbook-targets
        INCLUDES DESTINATION "${header_folder}" "${CMAKE_INSTALL_INCLUDEDIR}")

# The stage holds links, which would be installed as links.
file(GLOB links "${STAGES}/final/*.h")
# These are only for a piece's files to find each other by.
list(FILTER links EXCLUDE REGEX "(_parts|/turn|/promise_queue|/explore_trial)\\.h$")
foreach(link IN LISTS links)
  file(REAL_PATH "${link}" header)
  install(FILES "${header}" DESTINATION "${header_folder}")
endforeach()

install(EXPORT loopbook-targets NAMESPACE loopbook::
        DESTINATION "${package_folder}")
write_basic_package_version_file(loopbook-config-version.cmake
                                 COMPATIBILITY SameMajorVersion)
install(FILES "${packaging}/loopbook-config.cmake"
              "${CMAKE_CURRENT_BINARY_DIR}/loopbook-config-version.cmake"
        DESTINATION "${package_folder}")

file(RELATIVE_PATH includedir_from_libdir "${CMAKE_INSTALL_FULL_LIBDIR}"
     "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file("${packaging}/loopbook.pc.in" loopbook.pc @ONLY)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/loopbook.pc"
        DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

# An absolute folder ignores the prefix, so a test would install for real.
if(IS_ABSOLUTE "${CMAKE_INSTALL_LIBDIR}"
   OR IS_ABSOLUTE "${CMAKE_INSTALL_INCLUDEDIR}")
  return()
endif()

# Never built. It gives editors and clang-tidy the flags for this file.
add_library(flags-own OBJECT EXCLUDE_FROM_ALL "${packaging}/own/own.c")
target_include_directories(flags-own PRIVATE "${packaging}/own/include"
                           "${STAGES}/include")

set(flags "${CMAKE_C_FLAGS}")
if(LOOPBOOK_SANITIZE)
  string(APPEND flags " -fsanitize=${LOOPBOOK_SANITIZE}")
endif()

function(add_route_test route labels)
  add_test(NAME install/${route}
           COMMAND "${CMAKE_COMMAND}" -DROUTE=${route}
                   "-DSOURCE=${PROJECT_SOURCE_DIR}"
                   "-DBUILD=${PROJECT_BINARY_DIR}" "-DCONFIG=$<CONFIG>"
                   "-DLIBDIR=${CMAKE_INSTALL_LIBDIR}"
                   "-DGENERATOR=${CMAKE_GENERATOR}"
                   "-DCOMPILER=${CMAKE_C_COMPILER}"
                   "-DFLAGS=${flags}"
                   -P "${packaging}/check_route.cmake")
  set_tests_properties(install/${route} PROPERTIES LABELS "${labels}"
                       TIMEOUT 300 SKIP_REGULAR_EXPRESSION "Skipped: ")
endfunction()

add_route_test(pkg-config install)
add_route_test(find-package install)
if(LOOPBOOK_SLOW_TESTS)
  # It compiles the whole library again.
  add_route_test(fetch-content "install;slow")
endif()
