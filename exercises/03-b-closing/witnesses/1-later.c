#include "twin.h"

static void script(void)
{
    when_closed(say("closed"));
    once_in(&loop.check, say("immediate"));
    after(100, say(NULL)); /* Wakes a loop that is owed nothing. */
    print("script");
}
