#include "twin.h"

static struct hook *b;

/** A is whichever end of the list runs first: order is another rule's matter.
 */
static void at_either_end(void)
{
    static bool has_begun;

    print(has_begun ? "C" : "A");
    if (!has_begun) {
        hook_stop(&loop.idle, b);
    }
    has_begun = true;
}

static void script(void)
{
    struct cue *c = say_then(NULL, at_either_end);
    struct cue *a = say_then(NULL, at_either_end);

    trace_name(&loop.core, once_in(&loop.idle, c), "the oldest");
    b = once_in(&loop.idle, say("B"));
    trace_name(&loop.core, once_in(&loop.idle, a), "the newest");
}
