/** @file
 * Plays programs on the finished library.
 */
#include "demo.h"
#include "loop.h"
#include "player.h"

/** Of the timer and the hook, only the one that fits the kind is used. */
struct slot {
    struct timer timer;
    struct hook hook;
    struct hooks *phase; /* NULL for a timer. */
    struct closing closing;
};

static struct player *player;
static struct loop loop;
static struct wakeup wakeup;
static struct slot slots[MOST_HANDLES];

static size_t index_of(const struct slot *slot)
{
    return (size_t)(slot - slots);
}

static struct handle *handle_of(struct slot *slot)
{
    return slot->phase != NULL ? &slot->hook.handle : &slot->timer.handle;
}

static void on_timer(struct loop *caller, struct timer *timer)
{
    (void)caller;
    player_on_call(player, index_of(timer->context));
}

static void on_hook(struct loop *caller, struct hook *hook)
{
    (void)caller;
    player_on_call(player, index_of(hook->context));
}

static void on_close(struct loop *caller, struct closing *closing)
{
    (void)caller;
    player_on_close(player, index_of(closing->context));
}

static void on_wake(struct loop *caller, struct wakeup *sent)
{
    (void)caller;
    (void)sent;
    player_on_wake(player);
}

static uint64_t read_clock(void *context, enum clock_reason reason)
{
    (void)context;
    (void)reason;
    return player->now;
}

struct question {
    kernel_wait *ask;
    void *poller;
};

static int look(void *context)
{
    const struct question *question = context;

    return question->ask(question->poller, 0);
}

static int wait_on_clock(void *context, int timeout, kernel_wait *ask,
                         void *poller)
{
    (void)context;
    return player_wait(player, timeout, look, &(struct question){ask, poller});
}

static void open_slot(struct slot *slot, enum kind kind)
{
    struct hooks *phases[] = {[KIND_TIMER] = NULL,
                              [KIND_IDLE] = &loop.idle,
                              [KIND_PREPARE] = &loop.prepare,
                              [KIND_CHECK] = &loop.check};

    *slot = (struct slot){
        .timer = {.callback = on_timer, .context = slot},
        .hook = {.callback = on_hook, .context = slot},
        .phase = phases[kind],
        .closing = {.callback = on_close, .context = slot},
    };
}

static void open_loop(struct player *new_player)
{
    struct clock clock = {.read = read_clock, .wait = wait_on_clock};

    player = new_player;
    MUST(loop_init(&loop, (struct options){.clock = clock}));
    loop.poller.measure_idle = player->program->measure_idle;
    for (size_t i = 0; i < MOST_HANDLES; i++) {
        open_slot(&slots[i], player->program->plans[i].kind);
    }
    wakeup = (struct wakeup){.callback = on_wake};
    MUST(wakeup_start(&loop.wakeups, &wakeup));
    handle_unref(&loop.core, &wakeup.handle);
}

static void close_loop(void)
{
    loop_destroy(&loop);
}

static int start(struct slot *slot, struct action action)
{
    if (slot->phase != NULL) {
        return hook_start(slot->phase, &slot->hook);
    }
    slot->timer.repeat = action.repeat;
    return timer_start(&loop.timers, &slot->timer, action.ms);
}

static void stop(struct slot *slot)
{
    if (slot->phase != NULL) {
        hook_stop(slot->phase, &slot->hook);
    } else {
        timer_stop(&loop.timers, &slot->timer);
    }
}

static int close_slot(struct slot *slot)
{
    struct closings *closings = &loop.closings;

    if (slot->phase != NULL) {
        return close_hook(closings, slot->phase, &slot->hook, &slot->closing);
    }
    return close_timer(closings, &loop.timers, &slot->timer, &slot->closing);
}

static int perform(struct action action)
{
    struct slot *slot = &slots[action.handle];

    switch (action.verb) {
    case DO_START:
        return start(slot, action);
    case DO_STOP:
        stop(slot);
        break;
    case DO_CLOSE:
        return close_slot(slot);
    case DO_REF:
        handle_ref(&loop.core, handle_of(slot));
        break;
    case DO_UNREF:
        handle_unref(&loop.core, handle_of(slot));
        break;
    case DO_STOP_LOOP:
        loop_stop(&loop);
        break;
    case DO_UPDATE_TIME:
        core_update_time(&loop.core, READ_BY_PROGRAM);
        break;
    case DO_WAKE:
        wakeup_send(&loop.wakeups, &wakeup);
        break;
    case DO_RUN_DEFAULT:
        return loop_run_mode(&loop, RUN_DEFAULT);
    case DO_RUN_ONCE:
        return loop_run_mode(&loop, RUN_ONCE);
    case DO_RUN_NOWAIT:
        return loop_run_mode(&loop, RUN_NOWAIT);
    case DO_BLOCK:
        break; /* The player keeps the time. */
    }
    return 0;
}

static struct view view_loop(void)
{
    struct view view = {.now = loop.core.now,
                        .polls = loop.polls,
                        .idle_time = loop.poller.idle_time,
                        .alive = loop_is_alive(&loop)};

    for (size_t i = 0; i < player->program->handles; i++) {
        view.active[i] = handle_of(&slots[i])->active;
    }
    return view;
}

const struct engine our_engine = {open_loop, close_loop, perform, view_loop};
