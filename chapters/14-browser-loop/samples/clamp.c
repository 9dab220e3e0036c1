#include "page.h"

static bool beaten[9];

static void nest(int depth);

CALLBACK(beat, flag)
{
    *(bool *)flag = true;
}

CALLBACK(report, flag)
{
    int depth = (int)((bool *)flag - beaten);

    page_log("timeout %d: %s", depth, beaten[depth] ? "clamped" : "at once");
    if (depth < 8) {
        nest(depth + 1);
    }
}

static void nest(int depth)
{
    page_timeout((struct task){beat, &beaten[depth], "1 ms"}, 1);
    page_timeout((struct task){report, &beaten[depth], "0 ms"}, 0);
}

CALLBACK(page_script, context)
{
    nest(1);
}
