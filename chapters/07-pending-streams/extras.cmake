add_test(NAME ${chapter}/curl
         COMMAND sh "${CMAKE_CURRENT_LIST_DIR}/tests/serve.sh"
                 "${PROJECT_BINARY_DIR}/bin/${chapter}")
set_tests_properties(${chapter}/curl PROPERTIES LABELS chapters TIMEOUT 60
                     SKIP_REGULAR_EXPRESSION "Skipped: ")
