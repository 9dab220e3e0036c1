#include "first_loop.h"

#include <stdio.h>

static void say(int number)
{
    printf("%d\n", number);
}

static void tick_after(int number)
{
    say(number);
    first_loop.tick(say, number + 1);
}

int main(int argc, char **argv)
{
    (void)argc;
    (void)argv;
    first_loop.timeout(tick_after, 1, 10);
    first_loop.timeout(tick_after, 3, 10);
    first_loop.run();
    return 0;
}
