#include "page.h"

static struct outcome print(struct runtime *runtime, struct value reason,
                            void *label)
{
    (void)runtime;
    page_log("%s: %s", (char *)label, reason.text);
    return returns(UNDEFINED);
}

CALLBACK(rescue, promise)
{
    struct handler handler = {print, "caught", "catch"};

    MUST(promise_catch(promise, handler) != NULL ? 0 : -ENOMEM);
    promise_release(promise);
}

CALLBACK(page_script, context)
{
    struct promises *promises = &browser.promises;
    struct promise *rescued = promise_rejected(promises, text_value("rescued"));

    browser.rejections.listener = (struct handler){print, "unhandled", NULL};
    MUST(promise_rejected(promises, text_value("abandoned")) ? 0 : -ENOMEM);
    page_timeout((struct task){rescue, promise_keep(rescued), "rescue"}, 0);
}
