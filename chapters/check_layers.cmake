# Checks the rules that keep chapters simple layers:
#   - only the files in `replaceable` appear in more than one chapter;
#   - a piece includes only files of its own chapter or earlier ones;
#   - no piece includes the header of the loop or of the runtime;
#   - nothing in the loop includes the runtime's scope.
cmake_minimum_required(VERSION 3.25)

set(whole "main|loop|run|turn|runtime|life_cycle")
set(replaceable "^((${whole}|timeouts)\\.[ch]|callbacks\\.h)$")
# These are not pieces: they assemble or drive a whole loop or runtime.
set(assemblers "^(${whole}|explore[a-z_]*|browser|net|resources)\\.[ch]$")

file(GLOB chapters "${CHAPTERS}/[0-9][0-9]-*")
file(GLOB known RELATIVE "${CHAPTERS}/support" "${CHAPTERS}/support/*.[ch]")
foreach(chapter IN LISTS chapters)
  file(GLOB files RELATIVE "${chapter}" "${chapter}/*.[ch]")
  foreach(file IN LISTS files)
    if(file IN_LIST known AND NOT file MATCHES "${replaceable}")
      message(SEND_ERROR "${chapter}/${file} replaces a piece")
    endif()
  endforeach()
  list(APPEND known ${files})

  foreach(file IN LISTS files)
    file(STRINGS "${chapter}/${file}" includes REGEX "^#include \"")
    list(TRANSFORM includes REPLACE "^#include \"([^\"]*)\".*" "\\1")
    if(file STREQUAL main.c)
      list(FILTER includes EXCLUDE REGEX "^samples/")
    endif()
    set(includes_of_${file} ${includes})
    foreach(header IN LISTS includes)
      if(NOT header IN_LIST known)
        message(SEND_ERROR "${chapter}/${file} needs ${header}, from later on")
      elseif(header MATCHES "^(loop|runtime)\\.h$"
             AND NOT file MATCHES "${assemblers}")
        message(SEND_ERROR "${chapter}/${file} is a piece, but uses ${header}")
      endif()
    endforeach()
  endforeach()
endforeach()

set(to_visit loop.c run.c turn.c)
while(to_visit)
  list(POP_FRONT to_visit file)
  if(file STREQUAL scope.h)
    message(FATAL_ERROR "The loop knows of the runtime above it")
  endif()
  list(APPEND to_visit ${includes_of_${file}})
endwhile()
