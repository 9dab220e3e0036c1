# Copies the loop's source from INPUT to OUTPUT, with the calls that run the
# phases FIRST and SECOND exchanged.
cmake_minimum_required(VERSION 3.25)

file(READ "${INPUT}" source)
set(before "([a-z]+_run\\(&loop->${FIRST}\\))")
set(after "([a-z]+_run\\(&loop->${SECOND}\\))")
string(REGEX REPLACE "${before}(;[ \r\n]*)${after}" "\\3\\2\\1" source "${source}")
file(WRITE "${OUTPUT}" "${source}")
