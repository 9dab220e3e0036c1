#include "twin.h"

static void script(void)
{
    echo_to(when_readable(say("pipe")));
    print("script");
}
