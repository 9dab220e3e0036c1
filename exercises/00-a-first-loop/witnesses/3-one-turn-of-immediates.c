#include "first_loop.h"

#include <stdio.h>

static void say(int number)
{
    printf("%d\n", number);
}

static void slow(int number)
{
    say(number);
    first_loop.immediate(say, 3);
    first_loop.timeout(say, 2, 10);
    first_clock.now += 20;
}

int main(int argc, char **argv)
{
    (void)argc;
    (void)argv;
    first_loop.immediate(slow, 1);
    first_loop.run();
    return 0;
}
