# A small project in FOLDER, and checks on text. The site's tests use it too.
set(root "${FOLDER}/a project")
file(REMOVE_RECURSE "${FOLDER}")
file(MAKE_DIRECTORY "${root}/bin")

function(write_script name body)
  file(WRITE "${root}/bin/${name}" "#!/bin/sh\n${body}\n")
  file(CHMOD "${root}/bin/${name}" PERMISSIONS OWNER_READ OWNER_EXECUTE)
endfunction()

function(expect_in text wanted)
  string(FIND "${text}" "${wanted}" position)
  if(position EQUAL -1)
    message(SEND_ERROR "Expected to find\n${wanted}\nin\n${text}")
  endif()
endfunction()

function(expect_not_in text unwanted)
  string(FIND "${text}" "${unwanted}" position)
  if(NOT position EQUAL -1)
    message(SEND_ERROR "Did not expect to find\n${unwanted}\nin\n${text}")
  endif()
endfunction()

# Runs the command in ARGN, and sets `errors` to its standard error.
function(expect_exit wanted)
  execute_process(COMMAND ${ARGN} RESULT_VARIABLE code ERROR_VARIABLE errors
                  OUTPUT_QUIET)
  if(NOT code STREQUAL wanted)
    message(SEND_ERROR "Expected exit code ${wanted}, not ${code}:\n${errors}")
  endif()
  set(errors "${errors}" PARENT_SCOPE)
endfunction()
