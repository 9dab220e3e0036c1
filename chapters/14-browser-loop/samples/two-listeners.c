#include "page.h"

CALLBACK(after, name)
{
    page_log("%s: microtask", (char *)name);
}

CALLBACK(on_message, name)
{
    page_log("%s", (char *)name);
    page_microtask((struct task){after, name, name});
}

static const struct task listeners[] = {{on_message, "first", "first"},
                                        {on_message, "second", "second"}};
static const struct web_event message = {"message", listeners, 2};

CALLBACK(post, context)
{
    page_log("-- sent by the browser");
    MUST(web_event_queue(&browser.queues, SOURCE_MESSAGE, message));
}

CALLBACK(page_script, context)
{
    page_log("-- sent by the script");
    web_event_dispatch(&browser.scope, message);
    page_timeout((struct task){post, NULL, "post"}, 0);
}
