#include "parts.h"
#include "wiring.h"

#include <stdio.h>

/* The actor's first callback does the deed to the target. */
static struct part actor, other;
static struct part *target;
static void (*deed)(struct part *part);

static void act(void)
{
    actor.heard = NULL;
    deed(target);
}

static void set_scene(struct runtime *runtime, void *actor_first)
{
    actor.runtime = other.runtime = runtime;
    part_restart(*(bool *)actor_first ? &actor : &other);
    part_restart(*(bool *)actor_first ? &other : &actor);
}

static void do_nothing(struct loop *loop, struct timer *timer)
{
    (void)loop;
    (void)timer;
}

/** A prepare or check hook does not keep poll from waiting for ever. */
static void keep_turning(struct loop *loop)
{
    static struct timer beat;

    beat = (struct timer){.callback = do_nothing, .repeat = 10};
    handle_unref(&loop->core, &beat.handle);
    SUCCEEDS(timer_start(&loop->timers, &beat, beat.repeat));
}

static void play(const struct kind *acting, const struct kind *acted_on,
                 bool actor_first)
{
    struct runtime runtime;

    printf("%s on %s\n", acting->name,
           target == &actor ? "itself" : acted_on->name);
    fflush(stdout); /* The last line says which scene failed. */
    actor = (struct part){.kind = acting, .heard = act};
    other = (struct part){.kind = acted_on};
    SUCCEEDS(runtime_init(&runtime, simulated()));
    runtime.loop.pool.staff = POOL_THREADS;
    keep_turning(&runtime.loop);
    scope_call(&runtime.scope, "script",
               (struct task){set_scene, &actor_first, NULL});
    SUCCEEDS(loop_run(&runtime.loop));
    CHECK(actor.heard == NULL && !actor.owed && !other.owed);

    part_close(&actor);
    part_close(&other);
    SUCCEEDS(loop_run(&runtime.loop));
    CHECK(actor.body == NULL && other.body == NULL);
    runtime_destroy(&runtime);
}

static void play_every_pair(void)
{
    for (const struct kind *acting = kinds; acting->name; acting++) {
        target = &actor;
        play(acting, acting, true);
        play(acting, acting, false);
        target = &other;
        for (const struct kind *acted_on = kinds; acted_on->name; acted_on++) {
            play(acting, acted_on, true);
            play(acting, acted_on, false);
        }
    }
}

static void anything_can_close_anything(void)
{
    deed = part_close;
    play_every_pair();
}

static void anything_can_restart_anything(void)
{
    deed = part_restart;
    play_every_pair();
}

static void restart_then_close(struct part *part)
{
    part_restart(part);
    part_close(part);
}

static void anything_can_do_both(void)
{
    deed = restart_then_close;
    play_every_pair();
}

CASES(CASE(anything_can_close_anything), CASE(anything_can_restart_anything),
      CASE(anything_can_do_both));
