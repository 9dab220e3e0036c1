#include "page.h"

static struct promise *a, *b, *c;

static struct outcome print(struct runtime *runtime, struct value name,
                            void *verdict)
{
    (void)runtime;
    page_log("%s-%s", (char *)verdict, name.text);
    return returns(UNDEFINED);
}

CALLBACK(save, promise)
{
    promise_catch(promise, (struct handler){print, "saved", NULL});
    promise_release(promise);
}

CALLBACK(save_later, promise)
{
    page_timeout((struct task){save, promise, NULL}, 0);
}

CALLBACK(first_timeout, context)
{
    save_later(runtime, c);
    save(runtime, a);
    page_log("timeout");
}

CALLBACK(page_script, context)
{
    browser.rejections.listener = (struct handler){print, "lost", NULL};
    a = promise_keep(promise_rejected(&browser.promises, text_value("a")));
    b = promise_keep(promise_rejected(&browser.promises, text_value("b")));
    c = promise_keep(promise_rejected(&browser.promises, text_value("c")));
    page_microtask((struct task){save_later, b, NULL});
    page_timeout((struct task){.run = first_timeout}, 0);
}
