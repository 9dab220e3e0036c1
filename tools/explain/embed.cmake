# Writes OUTPUT, a C file that holds text which explain needs at run time.
cmake_minimum_required(VERSION 3.25)

# Sets `bytes` to the items of a C array that holds `text` and a zero.
function(to_bytes text)
  string(HEX "${text}" hex)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}00")
  return(PROPAGATE bytes)
endfunction()

# Sets `rows` to the items of a C array of `struct own_script`.
function(to_rows)
  foreach(path IN LISTS ARGN)
    cmake_path(GET path STEM name)
    file(READ "${path}" text)
    to_bytes("${text}")
    string(APPEND rows "{\"${name}\", (const unsigned char[]){${bytes}}},\n")
  endforeach()
  return(PROPAGATE rows)
endfunction()

# RECORDER lists the scripts that `explain --live` gives to Node.
function(embed_recorder)
  to_rows(${RECORDER})
  file(WRITE "${OUTPUT}" "#include \"builtins/builtins.h\"
const struct own_script recorder_scripts[] = {${rows}{0}};\n")
endfunction()

# SCRIPTS are the built-ins that are written in JavaScript; GAPS lists the
# ones that are missing.
function(embed_scripts)
  to_rows(${SCRIPTS})
  file(READ "${GAPS}" gaps)
  string(REGEX REPLACE "#[^\n]*\n" "" gaps "${gaps}")
  string(REPLACE "\n  " " " gaps "${gaps}")
  string(REGEX REPLACE "([^:]+): ([^\n]+)\n" "{\"\\1\", \"\\2\"},\n" gaps "${gaps}")
  file(CONFIGURE OUTPUT "${OUTPUT}" CONTENT "#include \"builtins/builtins.h\"
const struct own_script own_scripts[] = {${rows}{0}};
const struct gaps known_gaps[] = {${gaps}{0}};\n")
endfunction()

# The player's page includes files from PLAYER, or else from LIBRARY.
function(embed_page)
  set(paths "${OUTPUT}:" "${PLAYER}/page.html")
  file(READ "${PLAYER}/page.html" page)
  string(REGEX MATCHALL "@include [^@\n]+@" directives "${page}")
  foreach(directive IN LISTS directives)
    string(REGEX REPLACE "@include (.+)@" "\\1" name "${directive}")
    set(path "${PLAYER}/${name}")
    if(NOT EXISTS "${path}")
      set(path "${LIBRARY}/${name}")
    endif()
    file(READ "${path}" text)
    string(REPLACE "${directive}" "${text}" page "${page}")
    list(APPEND paths "${path}")
  endforeach()
  to_bytes("${page}")
  file(WRITE "${OUTPUT}" "const unsigned char player_page[] = {${bytes}};\n")

  list(TRANSFORM paths REPLACE " " "\\\\ ")
  list(JOIN paths " " rule)
  file(WRITE "${OUTPUT}.d" "${rule}\n")
endfunction()

if(SCRIPTS)
  embed_scripts()
elseif(RECORDER)
  embed_recorder()
else()
  embed_page()
endif()
