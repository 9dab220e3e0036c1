#include "twin.h"

static void script(void)
{
    struct cue *toast = say("toast");

    after(100, toast);
    after(100, say("tea"));
    after(100, toast);
}
