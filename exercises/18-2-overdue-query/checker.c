#include "checker.h"
#include "exercise.h"

#include <inttypes.h>
#include <unistd.h>

static struct database database;
static uint64_t query_limit;
static uint64_t blocked;

uint64_t client_now(void)
{
    return observed.simulation.now;
}

void client_query(struct client *client, uint64_t limit)
{
    *client = (struct client){true, client_now() + limit};
}

void client_run(struct client *client)
{
    if (client->is_waiting && client_now() >= client->deadline) {
        client->is_waiting = false;
        note("gave up at %" PRIu64, client_now());
    }
}

static void run_turn(struct guest *guest, bool may_poll)
{
    (void)guest;
    (void)may_poll;
    client_run(&database.client);
}

static void on_error(struct guest *guest, int error)
{
    (void)guest;
    OK(error);
}

static void query(struct loop *loop, struct timer *timer)
{
    (void)timer;
    database_query(&database, query_limit);
    core_block(&loop->core, blocked);
}

static void lose_patience(struct loop *loop, struct timer *timer)
{
    (void)timer;
    note("still waiting, long after");
    loop_stop(loop);
}

/** At 10 ms a timer makes a query, and then blocks for `block` ms. */
static void play(uint64_t limit, uint64_t block)
{
    struct loop loop;
    struct timer asker = {.callback = query};
    struct timer patience = {.callback = lose_patience};
    int ends[2];

    query_limit = limit;
    blocked = block;
    OK(pipe(ends));
    OK(loop_init(&loop, simulated()));
    database = (struct database){.guest = {.is_alive = database_is_alive,
                                           .timeout = database_timeout,
                                           .run_turn = run_turn,
                                           .on_error = on_error,
                                           .context = &database,
                                           .fd = ends[0]}};
    OK(guest_start(&database.guest, &loop.poller, &loop.prepare, &loop.timers));
    handle_unref(&loop.core, &patience.handle);
    OK(timer_start(&loop.timers, &patience, 2 * limit + 60000));
    OK(timer_start(&loop.timers, &asker, 10));
    OK(loop_run(&loop));
    loop_destroy(&loop);
    close(ends[0]);
    close(ends[1]);
}

static void example(void)
{
    play(100, 0);
    expect_example();
}

static void sleeps(void)
{
    play(100, 0);
    expect_output("gave up at 110");
    expect(observed.waits <= 4, "a few waits", "many");
}

static void overdue(void)
{
    play(100, 105);
    expect_output("gave up at 115");
}

static void far_off(void)
{
    play(3000000000, 0);
    expect_output("gave up at 3000000010");
    client_query(&database.client, 3000000000);
    expect(database_timeout(&database.guest) > 0, "a timeout of some length",
           "one that means now, or never");
}

const struct scenario scenarios[] = {
    {example, "a query keeps the loop alive until its deadline",
     "the last timer, at 10 ms, makes a query that may take 100"},
    {sleeps, "the loop sleeps while it waits", "the same, counting the waits"},
    {overdue, "an overdue query gives up as soon as the loop is free",
     "the same, but the timer then blocks for 105 ms"},
    {far_off, "a deadline is kept however far off it is",
     "a query that may take five weeks"},
    {0},
};
