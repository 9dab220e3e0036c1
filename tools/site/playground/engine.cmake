# Compiles explain, the marking and the finished library to WebAssembly, as the one script
# bin/playground-engine.js, which the site takes if it is there.

# Debian's emcc looks for its own modules, which another Node would not find.
set(emcc "${CMAKE_COMMAND}" -E env NODE_PATH=/usr/share/nodejs "${LOOPBOOK_EMCC}")
set(engine_folder "${CMAKE_CURRENT_BINARY_DIR}/engine")
# A worker's call stack is small. WebAssembly's own exceptions take much less of
# it than a longjmp through JavaScript, and even so C cannot recurse as deep.
set(common_flags -Os -sSUPPORT_LONGJMP=wasm)
set(engine_flags ${common_flags} -DMAX_C_DEPTH=250 -DMAX_NESTING=200
    -std=c11 -D_XOPEN_SOURCE=700 -DLOOPBOOK_PORTABLE -DNDEBUG)

# Adds an object for each source of `target` to `engine_objects`.
function(compile_for_engine target)
  get_target_property(sources ${target} SOURCES)
  get_target_property(folder ${target} SOURCE_DIR)
  set(includes "$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>")
  list(FILTER sources INCLUDE REGEX "\\.c$")
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${folder}")
    cmake_path(RELATIVE_PATH source BASE_DIRECTORY "${PROJECT_SOURCE_DIR}"
               OUTPUT_VARIABLE name)
    string(MAKE_C_IDENTIFIER "${name}" name)
    set(object "${engine_folder}/${name}.o")
    add_custom_command(OUTPUT "${object}"
      COMMAND ${emcc} ${engine_flags} "-I$<JOIN:${includes},$<SEMICOLON>-I>"
              -MD -MF "${object}.d" -c "${source}" -o "${object}"
      DEPENDS "${source}" DEPFILE "${object}.d" COMMAND_EXPAND_LISTS VERBATIM)
    list(APPEND engine_objects "${object}")
  endforeach()
  return(PROPAGATE engine_objects)
endfunction()

foreach(target explain-core practice oracle-plans loopbook tools-common)
  compile_for_engine(${target})
endforeach()

# engine.js says why the engine is inside a function.
file(CONFIGURE OUTPUT "${engine_folder}/before.js"
     CONTENT "function wrappedEngine() {\n")
file(CONFIGURE OUTPUT "${engine_folder}/after.js"
     CONTENT "return createEngine;\n}\n")

set(exported _malloc _free _explain_json _mark_key_json _mark_program_json
    _incident_json _drill_puzzle_json _drill_mark_json _drill_next_json)
list(JOIN exported , exported)
set(engine "${PROJECT_BINARY_DIR}/bin/playground-engine.js")
add_custom_command(OUTPUT "${engine}"
  COMMAND ${emcc} ${common_flags} ${engine_objects} -o "${engine}"
          -sSINGLE_FILE -sMODULARIZE -sEXPORT_NAME=createEngine
          -sENVIRONMENT=worker
          -sTOTAL_STACK=32MB -sINITIAL_MEMORY=64MB -sALLOW_MEMORY_GROWTH
          -sEXPORTED_FUNCTIONS=${exported}
          --post-js "${CMAKE_CURRENT_LIST_DIR}/exports.js"
          --extern-pre-js "${engine_folder}/before.js"
          --extern-post-js "${engine_folder}/after.js"
  DEPENDS ${engine_objects} "${CMAKE_CURRENT_LIST_DIR}/exports.js"
  COMMENT "Linking the playground's engine" VERBATIM)
add_custom_target(playground-engine DEPENDS "${engine}")
