#include "twin.h"

static void script(void)
{
    after(1000, say("timer"));
    echo_to(when_readable(say("pipe")));
}
