include(toolchain.cmake)

file(GLOB sources CONFIGURE_DEPENDS grader/*.c)
add_library(grader STATIC ${sources})
target_include_directories(grader PUBLIC grader "${CMAKE_CURRENT_BINARY_DIR}")
target_compile_definitions(grader PUBLIC _XOPEN_SOURCE=700)
target_link_libraries(grader PUBLIC tools-common)
add_dependencies(grader grading-library grading-harness)

file(GLOB sources CONFIGURE_DEPENDS guide/*.c)
add_executable(learn ${sources})
target_link_libraries(learn PRIVATE grader)

add_executable(author author/main.c author/prove.c)
target_link_libraries(author PRIVATE grader)

include(exercises.cmake)
