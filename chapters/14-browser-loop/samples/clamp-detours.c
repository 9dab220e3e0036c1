#include "page.h"

CALLBACK(after_message, context)
{
    page_timeout(say("after a message: 1 ms"), 1);
    page_timeout(say("after a message: 0 ms"), 0);
}

CALLBACK(post, context)
{
    page_log("after a microtask: 0 ms");
    page_post((struct task){after_message, NULL, "detour"});
}

CALLBACK(after_microtask, context)
{
    page_timeout(say("after a microtask: 1 ms"), 1);
    page_timeout((struct task){post, NULL, "post"}, 0);
}

CALLBACK(page_script, context)
{
    static int depth;

    if (depth++ < 6) {
        page_timeout((struct task){page_script, NULL, "nest"}, 0);
    } else {
        page_microtask((struct task){after_microtask, NULL, "detour"});
    }
}
