# The reader's first sight of the book: PUZZLE's output on one line, and then
# the next exercise.
execute_process(COMMAND "${PUZZLE}" OUTPUT_VARIABLE numbers
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE "\n" " " numbers "${numbers}")
execute_process(COMMAND "${CMAKE_COMMAND}" -E echo "
Chapter 4's event loop, written in C, has just run a Node puzzle. It printed:

${numbers}

So does Node. To find out why, open book.md. The exercises begin here.
")
execute_process(COMMAND "${LEARN}" COMMAND_ERROR_IS_FATAL ANY)
