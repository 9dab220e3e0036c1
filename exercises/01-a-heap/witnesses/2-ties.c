#include "twin.h"

static void script(void)
{
    const char *names[] = {"A", "B", "C", "D", "E"};

    for (int i = 0; i < 5; i++) {
        after(100, say(names[i]));
    }
}
