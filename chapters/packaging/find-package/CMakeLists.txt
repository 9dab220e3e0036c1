# A project that uses the installed library. The test copies a main.c in.
cmake_minimum_required(VERSION 3.25)
project(puzzle LANGUAGES C)

find_package(loopbook 1.0 REQUIRED)

add_executable(puzzle main.c)
target_link_libraries(puzzle PRIVATE loopbook::loopbook)
