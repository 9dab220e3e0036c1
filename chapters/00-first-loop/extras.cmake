# Chapter 0 and the samples of "Just enough C" use nothing of the library.
block()
  set(here "${CMAKE_CURRENT_LIST_DIR}")
  set(bin "${PROJECT_BINARY_DIR}/bin")

  add_program(00-first-loop "${here}/main.c" "")
  add_output_test(00-first-loop/program chapters "${here}/expected.txt"
                  "${bin}/00-first-loop" --simulate)
  set_tests_properties(00-first-loop/program PROPERTIES
                       ENVIRONMENT LOOPBOOK_RUNS=2)
  add_output_test(00-first-loop/one-queue/node node
                  "${here}/samples/one-queue.orders" "${LOOPBOOK_NODE}"
                  "${here}/samples/one-queue.js")

  file(GLOB recordings CONFIGURE_DEPENDS "${here}/samples/*.txt")
  foreach(recording IN LISTS recordings)
    cmake_path(GET recording STEM name)
    add_program(samples/${name} "${here}/samples/${name}.c" "")
    add_output_test(00-first-loop/${name} samples "${recording}"
                    "${bin}/samples/${name}")
  endforeach()

  # The first two programs must stay short enough to type in.
  set(folders 00-first-loop 01-timer-heap)
  set(limits 160 550)
  foreach(folder limit IN ZIP_LISTS folders limits)
    add_test(NAME ${folder}/length
             COMMAND "${CMAKE_COMMAND}" -DLIMIT=${limit}
                     "-DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/${folder}"
                     -P "${here}/check_length.cmake")
    set_tests_properties(${folder}/length PROPERTIES LABELS chapters)
  endforeach()
endblock()
