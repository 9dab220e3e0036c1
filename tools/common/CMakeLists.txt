add_library(tools-common STATIC text.c)
target_include_directories(tools-common PUBLIC .)
