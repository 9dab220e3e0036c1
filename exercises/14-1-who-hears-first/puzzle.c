#include "page.h"

static struct mutation_observer observer;

static void print_changes(struct runtime *runtime, size_t records,
                          void *context)
{
    (void)runtime;
    (void)context;
    page_log("changes-%zu", records);
}

CALLBACK(on_click, context)
{
    page_log("click");
    mutations_record(&browser.mutations, &observer);
}

static void click(void)
{
    struct task listener = {.run = on_click};

    web_event_dispatch(&browser.scope, (struct web_event){NULL, &listener, 1});
}

CALLBACK(click_again, context)
{
    click();
    page_log("zero");
}

CALLBACK(page_script, context)
{
    observer = mutation_observer(&browser.mutations, print_changes, NULL);
    page_timeout(say("one"), 1);
    page_timeout((struct task){.run = click_again}, 0);
    click();
    page_microtask(say("then"));
    mutations_record(&browser.mutations, &observer);
    page_log("end");
}
