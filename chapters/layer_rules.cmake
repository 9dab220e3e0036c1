# Which files are more than pieces. check_layers.cmake holds the chapters to
# this, and stages.cmake relies on it to compile as little as it can.

set(whole "main|loop|run|turn|runtime|life_cycle|timeouts")
# These may appear in more than one chapter.
set(REPLACEABLE "^((${whole})\\.[ch]|callbacks\\.h)$")
# These are included, even by way of another header, only by the assemblers.
set(OUTER_HEADERS "^(loop|runtime|timeouts)\\.h$")
set(ASSEMBLERS
    "^(${whole}|timeouts_pass|timer_lists|explore.*|net_.*|resources|workers)\\.c$")
