#include "player.h"

#include <inttypes.h>

/* Most programs would go on for ever, so all is closed after this many. */
enum {
    MOST_CALLBACKS = 60
};

static void log_state(struct player *player, const struct view *view)
{
    text_printf(&player->log,
                ", idle %" PRIu64 " ms, %s, active:", view->idle_time,
                view->alive ? "alive" : "dead");
    for (size_t i = 0; i < player->program->handles; i++) {
        if (view->active[i]) {
            text_printf(&player->log, " %zu", i);
        }
    }
}

static void log_event(struct player *player, const char *subject,
                      const char *event, bool with_state)
{
    struct view view = player->engine->view();

    text_printf(&player->log, "%s %s at %" PRIu64 " ms, poll %" PRIu64, subject,
                event, view.now, view.polls);
    if (with_state) {
        log_state(player, &view);
    }
    text_add(&player->log, "\n");
}

static void perform(struct player *player, struct action action)
{
    bool needs_open = action.verb == DO_START || action.verb == DO_CLOSE;

    if (action.verb == DO_BLOCK) {
        player->now += action.ms;
        return;
    }
    if (needs_open && player->closed[action.handle]) {
        return; /* libuv leaves this undefined. */
    }
    player->closed[action.handle] |= action.verb == DO_CLOSE;

    int result = player->engine->perform(action);

    if (action.verb >= DO_RUN_DEFAULT || result != 0) {
        text_printf(&player->log, "%s returns %d\n", verb_name(action.verb),
                    result);
        log_event(player, "main", "goes on", true);
    }
}

static void perform_script(struct player *player, const struct script *script)
{
    for (size_t i = 0; i < script->count; i++) {
        perform(player, script->actions[i]);
    }
}

static void close_all(struct player *player)
{
    for (size_t i = 0; i < player->program->handles; i++) {
        perform(player, (struct action){.verb = DO_CLOSE, .handle = i});
    }
}

static void respond(struct player *player, const struct script *script)
{
    if (player->callbacks++ < MOST_CALLBACKS) {
        perform_script(player, script);
    } else {
        close_all(player);
    }
}

void player_on_call(struct player *player, size_t handle)
{
    const struct plan *plan = &player->program->plans[handle];

    /*
     * libuv marks all due timers inactive before it runs the first, and we
     * mark each as it fires. So inside a pass the states are not compared.
     */
    log_event(player, plan->name, "runs", plan->kind != KIND_TIMER);
    respond(player, &plan->on_call[player->calls[handle]++ % BEATS]);
}

void player_on_close(struct player *player, size_t handle)
{
    const struct plan *plan = &player->program->plans[handle];

    log_event(player, plan->name, "is closed", true);
    respond(player, &plan->on_close);
}

void player_on_wake(struct player *player)
{
    log_event(player, "wake-up", "runs", true);
    respond(player, &player->program->on_wake);
}

int player_wait(struct player *player, int timeout, int (*look)(void *context),
                void *context)
{
    text_printf(&player->log, "wait %d\n", timeout);
    if (timeout < 0) {
        /* Nothing else would ever end this wait. */
        perform(player, (struct action){.verb = DO_WAKE});
    }
    int ready = look(context);

    if (ready == 0 && timeout > 0) {
        player->now += (uint64_t)timeout;
    }
    return ready;
}

struct text play(const struct program *program, const struct engine *engine)
{
    struct player player = {.program = program, .engine = engine};

    engine->open(&player);
    perform_script(&player, &program->main);
    close_all(&player);
    while (engine->view().alive) {
        perform(&player, (struct action){.verb = DO_RUN_DEFAULT});
    }
    engine->close();
    return player.log;
}
