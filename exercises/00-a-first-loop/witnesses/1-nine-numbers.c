#include "first_loop.h"

#include <stdio.h>

static void say(int number)
{
    printf("%d\n", number);
}

static void fan_out(int number)
{
    say(number);
    first_loop.timeout(say, number + 1, 100);
    first_loop.immediate(say, number + 2);
    first_loop.tick(say, number + 3);
}

int main(int argc, char **argv)
{
    (void)argc;
    (void)argv;
    first_loop.immediate(fan_out, 1);
    first_loop.tick(fan_out, 5);
    say(9);
    first_loop.run();
    return 0;
}
