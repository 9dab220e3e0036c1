#include "checker.h"
#include "list_members.h"
#include "loop.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    MANY = 200
};

static struct loop loop;
static struct wakeup *wakeups[MANY];
static int writes, interruptions, callbacks;
static bool loop_is_quick; /* It makes a turn before the next write returns. */

ssize_t __real_write(int fd, const void *bytes, size_t count);

ssize_t __wrap_write(int fd, const void *bytes, size_t count)
{
    if (wakeups[0] == NULL || fd != loop.wakeups.write_end) {
        return __real_write(fd, bytes, count);
    }
    if (interruptions > 0) {
        interruptions--;
        errno = EINTR;
        return -1;
    }
    ssize_t written = __real_write(fd, bytes, count);

    writes++;
    if (loop_is_quick) {
        loop_is_quick = false;
        OK(loop_run_mode(&loop, RUN_NOWAIT));
    }
    return written;
}

static void begin(int count, void (*callback)(struct loop *, struct wakeup *))
{
    static char *const names[] = {"a", "b", "c"};

    writes = interruptions = callbacks = 0;
    OK(loop_init(&loop, simulated()));
    for (int i = 0; i < count; i++) {
        wakeups[i] = malloc(sizeof(struct wakeup));
        expect(wakeups[i] != NULL, "memory for the checker", "none");
        *wakeups[i] =
            (struct wakeup){.callback = callback, .context = names[i % 3]};
        OK(wakeup_start(&loop.wakeups, wakeups[i]));
    }
}

static void discard(int index)
{
    if (wakeups[index] != NULL) {
        wakeup_stop(&loop.wakeups, wakeups[index]);
        free(wakeups[index]);
        wakeups[index] = NULL;
    }
}

static void end(void)
{
    for (int i = 0; i < MANY; i++) {
        discard(i);
    }
    loop_destroy(&loop);
}

static void send_to(int index)
{
    wakeup_send(&loop.wakeups, wakeups[index]);
}

static void make_turns(int count)
{
    while (count-- > 0) {
        OK(loop_run_mode(&loop, RUN_NOWAIT));
    }
}

static void print_phase(struct loop *self, struct wakeup *wakeup)
{
    note("%s in %s", (char *)wakeup->context, self->core.phase);
}

static void print_turn(struct loop *self, struct wakeup *wakeup)
{
    note("%s in turn %d", (char *)wakeup->context, (int)self->core.turn);
}

static void one_send(void)
{
    begin(1, print_phase);
    send_to(0);
    expect_output("");
    make_turns(2);
    expect_output("a in poll");
    end();
}

static void example(void)
{
    begin(3, print_phase);
    send_to(2);
    send_to(0);
    make_turns(2);
    expect_example();
    end();
}

static void many_sends(void)
{
    begin(2, print_turn);
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < 1000; i++) {
            send_to(round);
        }
        make_turns(1);
    }
    expect_output("a in turn 1 | b in turn 2");
    expect_number("calls of write()", writes, 2);
    end();
}

static void count_callback(struct loop *self, struct wakeup *wakeup)
{
    (void)self;
    (void)wakeup;
    callbacks++;
}

static void pipe_is_emptied(void)
{
    begin(MANY, count_callback);
    for (int i = 0; i < MANY; i++) {
        send_to(i);
    }
    make_turns(1);
    expect_number("callbacks", callbacks, MANY);

    struct pollfd read_end = {loop.wakeups.watcher.fd, POLLIN, 0};

    expect(poll(&read_end, 1, 0) == 0, "an empty pipe", "bytes left in it");
    end();
}

static void send_to_self(struct loop *self, struct wakeup *wakeup)
{
    print_turn(self, wakeup);
    if (++callbacks < 3) {
        wakeup_send(&self->wakeups, wakeup);
    }
}

static void send_during_own_callback(void)
{
    begin(1, send_to_self);
    send_to(0);
    make_turns(4);
    expect_output("a in turn 1 | a in turn 2 | a in turn 3");
    end();
}

static void send_both_ways(struct loop *self, struct wakeup *wakeup)
{
    print_turn(self, wakeup);
    send_to(0);
    send_to(2);
}

static void send_during_another_callback(void)
{
    begin(3, print_turn);
    wakeups[1]->callback = send_both_ways;
    send_to(1);
    make_turns(3);
    expect_output("b in turn 1 | c in turn 1 | a in turn 2");
    end();
}

static void turn_during_a_send(void)
{
    begin(1, print_phase);
    loop_is_quick = true;
    send_to(0);
    make_turns(2);
    expect_output("a in poll");
    end();
}

static void free_first_two(struct loop *self, struct wakeup *wakeup)
{
    print_turn(self, wakeup);
    discard(0);
    discard(1);
}

static void freed_by_a_callback(void)
{
    begin(3, free_first_two);
    for (int i = 0; i < 3; i++) {
        send_to(i);
    }
    make_turns(1);
    send_to(2);
    make_turns(1);
    expect_output("a in turn 1 | c in turn 1 | c in turn 2");
    end();
}

static void interrupted(void)
{
    begin(1, print_turn);
    interruptions = 2;
    send_to(0);
    make_turns(1);
    expect_output("a in turn 1");
    end();
}

static void look_in_the_list(struct loop *self, struct wakeup *wakeup)
{
    print_phase(self, wakeup);
    expect_no_links_but(&self->wakeups.list, &wakeups[0]->link,
                        &wakeups[1]->link);
}

static void looked_at_by_a_callback(void)
{
    begin(2, look_in_the_list);
    send_to(0);
    make_turns(1);
    expect_output("a in poll");
    end();
}

static void free_the_last(struct loop *self, struct wakeup *wakeup)
{
    print_turn(self, wakeup);
    discard(2);
    send_to(0);
}

static void last_freed_by_a_callback(void)
{
    begin(3, print_turn);
    wakeups[1]->callback = free_the_last;
    send_to(1);
    send_to(2);
    make_turns(1);
    send_to(1);
    make_turns(1);
    expect_output("b in turn 1 | a in turn 2 | b in turn 2");
    end();
}

const struct scenario scenarios[] = {
    {one_send, "a send gives one callback, in poll",
     "send a, and make two turns"},
    {example, "only those that were sent are called, in the order of the list",
     "start a, b and c; send c, then a"},
    {many_sends, "many sends give one callback, and cost one write",
     "send a 1,000 times and make a turn; then the same for b"},
    {pipe_is_emptied, "every byte is read from the pipe",
     "send 200 wake-ups, and make one turn"},
    {send_during_own_callback,
     "a send during a wake-up's own callback is heard in the next turn",
     "a's callback sends a again, twice"},
    {send_during_another_callback, "a send during another callback is not lost",
     "start a, b and c; b's callback sends a and c"},
    {turn_during_a_send, "a loop that wakes at once finds `sent` already set",
     "a thread sends a; the loop makes a turn before its write() returns"},
    {freed_by_a_callback, "a callback may stop and free any wake-up",
     "all three are sent; a's callback frees a and b; c is sent again"},
    {interrupted, "a write that fails with EINTR is made again",
     "the first two writes are interrupted"},
    {looked_at_by_a_callback, "the list holds nothing but wake-ups",
     "start a and b; send a, whose callback walks the list"},
    {last_freed_by_a_callback,
     "the others keep their order when the last is freed",
     "b's callback frees c and sends a; then b is sent again"},
    {0}};
