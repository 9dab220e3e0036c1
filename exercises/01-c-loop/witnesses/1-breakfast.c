#include "twin.h"

static void script(void)
{
    after(300, say("eggs"));
    after(100, say("toast"));
    print("laid");
}
