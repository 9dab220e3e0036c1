#include "twin.h"

static void fetch_jam(void)
{
    after(50, say("jam"));
}

static void script(void)
{
    after(100, say_then("toast", fetch_jam));
}
