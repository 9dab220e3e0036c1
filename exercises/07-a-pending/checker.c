#include "checker.h"
#include "list_members.h"
#include "loop.h"

#include <stdlib.h>

static struct loop loop;
static struct pending a, b, c;

static void announce(struct loop *self, struct pending *pending)
{
    (void)self;
    note("%s", (char *)pending->context);
}

static void add(struct pending *pending)
{
    pending_add(&loop.pending, pending);
}

static void begin(void)
{
    OK(loop_init(&loop, simulated()));
    a = (struct pending){.callback = announce, .context = "a"};
    b = (struct pending){.callback = announce, .context = "b"};
    c = (struct pending){.callback = announce, .context = "c"};
    add(&a);
    add(&b);
    add(&c);
}

static void round_gives(const char *expected)
{
    pending_queue_run(&loop.pending);
    expect_output(expected);
}

static void end(void)
{
    expect(list_is_empty(&loop.pending.list), "an empty queue", "entries left");
    loop_destroy(&loop);
}

static void example(void)
{
    begin();
    note("added");
    pending_queue_run(&loop.pending);
    expect_example();
    round_gives("");
    end();
}

static void added_twice(void)
{
    begin();
    add(&a);
    add(&c);
    round_gives("a b c");
    add(&b);
    round_gives("b");
    end();
}

static void removed(void)
{
    begin();
    pending_remove(&loop.pending, &b);
    pending_remove(&loop.pending, &b);
    round_gives("a c");
    end();
}

static void remove_b(struct loop *self, struct pending *pending)
{
    announce(self, pending);
    pending_remove(&self->pending, &b);
}

static void removed_in_mid_round(void)
{
    begin();
    a.callback = remove_b;
    round_gives("a c");
    end();
}

static void add_again(struct loop *self, struct pending *pending)
{
    announce(self, pending);
    pending->callback = announce;
    add(pending);
    add(&c);
}

static void added_in_mid_round(void)
{
    begin();
    a.callback = add_again;
    round_gives("a b c");
    round_gives("a");
    end();
}

static void remove_b_and_add_again(struct loop *self, struct pending *pending)
{
    pending_remove(&self->pending, &b);
    add_again(self, pending);
}

static void replaced_in_mid_round(void)
{
    begin();
    a.callback = remove_b_and_add_again;
    round_gives("a c");
    round_gives("a");
    end();
}

static void free_entry(struct loop *self, struct pending *pending)
{
    announce(self, pending);
    free(pending);
}

static void freed(void)
{
    struct pending *d = malloc(sizeof *d);

    expect(d != NULL, "memory for an entry", "none");
    *d = (struct pending){.callback = free_entry, .context = "d"};
    begin();
    add(d);
    round_gives("a b c d");
    end();
}

static void look_in_the_list(struct loop *self, struct pending *pending)
{
    announce(self, pending);
    expect_no_links_but(&self->pending.list, &b.link, &c.link);
}

static void looked_at_in_mid_round(void)
{
    begin();
    a.callback = look_in_the_list;
    round_gives("a b c");
    end();
}

static void send_c_to_the_back(struct loop *self, struct pending *pending)
{
    announce(self, pending);
    pending_remove(&self->pending, &c);
    add(&c);
}

static void last_requeued_in_mid_round(void)
{
    begin();
    a.callback = send_c_to_the_back;
    round_gives("a b");
    round_gives("c");
    end();
}

const struct scenario scenarios[] = {
    {example, "a round runs each entry once, oldest first",
     "add a, b and c, and run two rounds"},
    {added_twice, "an entry that is queued already keeps its place",
     "add a, b, c, a and c, and run a round; then add b again"},
    {removed, "a removed entry does not run", "add a, b and c; remove b twice"},
    {removed_in_mid_round, "an entry can be removed after its round has begun",
     "add a, b and c; a's callback removes b"},
    {added_in_mid_round, "what is added during a round waits for the next",
     "add a, b and c; a's callback adds a and c"},
    {replaced_in_mid_round, "what is added during a round waits for the next",
     "add a, b and c; a's callback removes b and adds a"},
    {freed, "a callback may free its own entry", "d's callback frees d"},
    {looked_at_in_mid_round, "the list holds nothing but entries",
     "add a, b and c; a's callback walks the list"},
    {last_requeued_in_mid_round,
     "what is added during a round waits for the next",
     "add a, b and c; a's callback removes c, and adds it again"},
    {0}};
