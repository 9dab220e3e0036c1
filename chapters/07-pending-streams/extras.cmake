add_test(NAME ${chapter}/curl
         COMMAND sh "${CMAKE_CURRENT_LIST_DIR}/tests/serve.sh"
                 "${PROJECT_BINARY_DIR}/bin/${chapter}")
set_tests_properties(${chapter}/curl PROPERTIES LABELS chapters TIMEOUT 60
                     SKIP_REGULAR_EXPRESSION "Skipped: ")

include(CheckSymbolExists)
check_symbol_exists(__linux__ "" LOOPBOOK_ON_LINUX)
if(LOOPBOOK_ON_LINUX)
  add_program(tests/as-on-a-mac "${STAGES}/final/tests/as_on_a_mac.c"
              loopbook-check)
  add_test(NAME ${chapter}/as-on-a-mac COMMAND tests-as-on-a-mac)
  set_tests_properties(${chapter}/as-on-a-mac PROPERTIES LABELS chapters
                       TIMEOUT 60)
endif()
