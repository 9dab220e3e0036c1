#include "twin.h"

static void script(void)
{
    handle_unref(&loop.core, &after(1000, say("never"))->handle);
    after(1, say("last"));
    core_block(&loop.core, 5);
}
