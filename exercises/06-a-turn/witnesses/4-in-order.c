// Rule: however hurried the turn, no phase is skipped or moved.
#include "twin.h"

static void script(void)
{
    after(100, say("timer"));
    once_in(&loop.check, say("check"));
    echo_to(when_readable(say("poll")));
    for (int frames = 0; frames < 2; frames++) {
        loop_run_mode(&loop, RUN_NOWAIT);
        print("frame");
    }
}
