#include "twin.h"

static void script(void)
{
    when_closed(say("A"));
    when_closed(say("B"));
    when_closed(say("C"));
}
