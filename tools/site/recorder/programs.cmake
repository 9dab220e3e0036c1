# Builds bin/recorded/PROGRAM for each C program that the book steps through: the
# same source, on the same stage, printing its recording in place of its output.

add_library(recorder STATIC EXCLUDE_FROM_ALL
            recorder/recorder.c recorder/reasons.c recorder/writing.c)
target_include_directories(recorder PUBLIC recorder PRIVATE "${STAGES}/final")
target_link_libraries(recorder PUBLIC site-markup)

# Writes `wrapper`, which includes `source` with each of its calls of a function
# from the headers of `stage` inside RECORDED().
function(wrap_calls wrapper source stage)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${source}")
  file(READ "${source}" program)
  file(GLOB headers "${stage}/*.h")
  set(declared "")
  foreach(header IN LISTS headers)
    file(READ "${header}" text)
    string(REGEX MATCHALL "[a-z0-9]+_[a-z0-9_]+\\(" names "${text}")
    list(APPEND declared ${names})
  endforeach()

  # The headers come first, so that the macros leave their declarations alone.
  string(REGEX MATCHALL "#include [^\n]+\n" lines "${program}")
  list(REMOVE_DUPLICATES declared)
  list(TRANSFORM declared REPLACE "\\(" "")
  foreach(name IN LISTS declared)
    # The program may have a function or a member of its own by that name.
    if(NOT program MATCHES "(\nstatic [^\n(]*[ *]|[.>])${name}\\(")
      list(APPEND lines "#ifndef ${name}\n"
           "#define ${name}(...) RECORDED(${name}, __VA_ARGS__)\n#endif\n")
    endif()
  endforeach()
  string(JOIN "" text "#include \"calls.h\"\n" ${lines}
         "const char recorded_path[] = \"${source}\";\n#include \"${source}\"\n")
  file(CONFIGURE OUTPUT "${wrapper}" CONTENT "${text}" @ONLY)
endfunction()

# `program` is a chapter's, as 03-check-close, or a sample, as samples/NAME.
function(add_recorded_program program)
  set(chapters "${PROJECT_SOURCE_DIR}/chapters")
  file(GLOB source RELATIVE "${chapters}" "${chapters}/${program}/main.c"
       "${chapters}/*/${program}.c")
  if(NOT source MATCHES "^(([0-9][0-9])-[^/]*)/(.*)")
    return() # The site says that it is missing.
  endif()
  set(stage "${STAGES}/${CMAKE_MATCH_1}")
  set(library stage-${CMAKE_MATCH_2})
  set(source "${stage}/${CMAKE_MATCH_3}")
  string(REPLACE / - target recorded/${program})

  wrap_calls("${CMAKE_CURRENT_BINARY_DIR}/${target}.c" "${source}" "${stage}")
  add_program(recorded/${program} "${CMAKE_CURRENT_BINARY_DIR}/${target}.c"
              "recorder;${library}")
  file(STRINGS "${source}" has_main REGEX "^int main")
  if(NOT has_main)
    target_sources(${target} PRIVATE "${stage}/samples/sample_main.c")
  endif()
  target_include_directories(${target} PRIVATE "${stage}/samples")
  target_compile_definitions(${target} PRIVATE main=recorded_main
                             demo_options=recorded_options)
  set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
  add_dependencies(docs ${target})
endfunction()

set(book "${PROJECT_SOURCE_DIR}/book.md")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${book}")
file(STRINGS "${book}" programs REGEX "^<!-- *step:" ENCODING UTF-8)
list(TRANSFORM programs REPLACE "^[^:]*: *([^ ]+).*" "\\1")
list(REMOVE_DUPLICATES programs)
foreach(program IN LISTS programs)
  add_recorded_program(${program})
endforeach()
