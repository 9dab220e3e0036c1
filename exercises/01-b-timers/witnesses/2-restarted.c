#include "twin.h"

static struct cue *toast;

static void refresh_toast(void)
{
    after(200, toast);
}

static void script(void)
{
    toast = say("toast");
    after(200, toast);
    after(150, say_then(NULL, refresh_toast));
    after(300, say("eggs"));
}
