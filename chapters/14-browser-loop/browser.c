/*
 * A browser's loop runs one task a turn, and drains the microtasks whenever no
 * script is left on the stack. The heap, the scope and the promises are Node's.
 */
#include "browser.h"

#include "callbacks.h"
#include "queue_names.h"
#include "timekeeping.h"

/** The browser's drain. There are no ticks to take turns with. */
static void checkpoint(struct runtime *runtime)
{
    struct browser *browser = browser_of(runtime);

    microtasks_run(&browser->microtasks);
    web_rejections_notify(&browser->rejections);
    objects_end_loans(&browser->promises.objects);
}

/** Follows a callback that is not a script's, such as a bare timer's. */
static void after_callback(void *context)
{
    struct browser *browser = context;

    scope_drain(&browser->scope);
    objects_end_outer_loans(&browser->promises.objects);
}

void browser_init(struct browser *browser, struct options options)
{
    struct task_queues *queues = &browser->queues;

    core_init(&browser->core, NULL, options);
    timers_init(&browser->timers, &browser->core);
    scope_init(&browser->scope, &browser->core, (void *)browser, checkpoint);
    core_observe(&browser->core, after_callback, browser);
    microtasks_init(&browser->microtasks, &browser->scope);
    promises_init(&browser->promises, &browser->microtasks);
    task_queues_init(queues, &browser->scope, &browser->promises.objects);
    browser->timeouts = (struct web_timeouts){queues, &browser->timers, 0};
    mutations_init(&browser->mutations, &browser->microtasks);
    web_rejections_init(&browser->rejections, queues, &browser->promises);
}

void browser_destroy(struct browser *browser)
{
    timers_destroy(&browser->timers);
    microtasks_destroy(&browser->microtasks);
    promises_destroy(&browser->promises);
}

static void sleep_until_next_timer(struct browser *browser)
{
    core_refresh_time(&browser->core);
    core_enter(&browser->core, "wait");
    core_sleep(&browser->core, timers_next_delay(&browser->timers));
}

int browser_run(struct browser *browser, struct task script)
{
    scope_call(&browser->scope, QUEUE_SCRIPT, script);
    while (browser->core.alive > 0) {
        browser->core.turn++;
        if (task_queues_choose(&browser->queues) == NULL) {
            sleep_until_next_timer(browser);
        }
        timers_run(&browser->timers);
        task_queues_run_one(&browser->queues);
        /* Here a real browser may paint. */
    }
    return browser->rejections.error;
}
