#include "real_events.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static int heard;
static bool in_handler;

static void refuse_in_handler(const char *call)
{
    bool refused = in_handler;

    in_handler = false; /* To fail is not async-signal-safe either. */
    expect(!refused, "only async-signal-safe calls", call);
}

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
void __real_free(void *block);
int __real_pthread_mutex_lock(pthread_mutex_t *lock);
int __real_puts(const char *text);
int __real_fputs(const char *text, FILE *file);

void *__wrap_malloc(size_t size)
{
    refuse_in_handler("malloc()");
    return __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size)
{
    refuse_in_handler("calloc()");
    return __real_calloc(count, size);
}

void *__wrap_realloc(void *block, size_t size)
{
    refuse_in_handler("realloc()");
    return __real_realloc(block, size);
}

void __wrap_free(void *block)
{
    refuse_in_handler("free()");
    __real_free(block);
}

int __wrap_pthread_mutex_lock(pthread_mutex_t *lock)
{
    refuse_in_handler("pthread_mutex_lock()");
    return __real_pthread_mutex_lock(lock);
}

int __wrap_puts(const char *text)
{
    refuse_in_handler("puts()");
    return __real_puts(text);
}

int __wrap_fputs(const char *text, FILE *file)
{
    refuse_in_handler("fputs()");
    return __real_fputs(text, file);
}

/** The body of a stand-in that is given a `format` and what follows it. */
#define PRINT_WITH(name, call)                                                 \
    va_list rest;                                                              \
    refuse_in_handler(name);                                                   \
    va_start(rest, format);                                                    \
    int length = (call);                                                       \
    va_end(rest);                                                              \
    return length

int __wrap_printf(const char *format, ...)
{
    PRINT_WITH("printf()", vprintf(format, rest));
}

int __wrap_fprintf(FILE *file, const char *format, ...)
{
    PRINT_WITH("fprintf()", vfprintf(file, format, rest));
}

int __wrap_snprintf(char *text, size_t size, const char *format, ...)
{
    PRINT_WITH("snprintf()", vsnprintf(text, size, format, rest));
}

static void print_name(struct loop *loop, struct signal_watcher *watcher)
{
    print_line(&loop->core, "%s", watcher->name);
}

static void count(struct loop *loop, struct signal_watcher *watcher)
{
    (void)loop;
    (void)watcher;
    heard++;
}

/** A watcher with no name only counts. */
static void watch(struct signal_watcher *watcher, int number, const char *name)
{
    *watcher =
        (struct signal_watcher){.callback = name != NULL ? print_name : count,
                                .number = number,
                                .name = name};
    OK(signal_start(&rig.signals, watcher));
}

static void example(void)
{
    struct signal_watcher hup, term;

    rig_start();
    watch(&hup, SIGHUP, "SIGHUP");
    watch(&term, SIGTERM, "SIGTERM");
    raise(SIGTERM);
    raise(SIGHUP);
    note("script");
    rig_settle();
    expect_example();
    rig_finish();
}

static void several(void)
{
    struct signal_watcher a, b, c;

    rig_start();
    watch(&a, SIGHUP, "a");
    watch(&b, SIGTERM, "b");
    watch(&c, SIGHUP, "c");
    signals_deliver(&rig.signals);
    raise(SIGHUP);
    raise(SIGTERM);
    raise(SIGHUP);
    rig_settle();
    expect_output("a c b a c");
    rig_finish();
}

static void storm(void)
{
    struct signal_watcher hup, term;

    rig_start();
    watch(&hup, SIGHUP, NULL);
    watch(&term, SIGTERM, "SIGTERM");
    for (int round = 0; round < 3; round++) {
        heard = 0;
        for (int i = 0; i < 1000; i++) {
            raise(SIGHUP);
        }
        raise(SIGTERM);
        rig_settle();
        expect_number("SIGHUPs delivered", heard, SIGNAL_BACKLOG);
        expect_output("SIGTERM");
    }
    rig_finish();
}

static void full_house(void)
{
    struct signal_watcher hup;

    rig_start();
    watch(&hup, SIGHUP, NULL);
    heard = 0;
    for (int number = SIGNAL_LIMIT - 1; number > 0; number--) {
        for (int i = 0; i < SIGNAL_BACKLOG; i++) {
            signals_catch(&rig.signals, number);
        }
    }
    signals_deliver(&rig.signals);
    expect_number("SIGHUPs delivered by one call", heard, SIGNAL_BACKLOG);
    rig_finish();
}

static void raise_again(struct loop *loop, struct signal_watcher *watcher)
{
    count(loop, watcher);
    if (heard < 100) {
        raise(watcher->number);
    }
}

static void echo(void)
{
    struct signal_watcher hup;

    rig_start();
    watch(&hup, SIGHUP, NULL);
    hup.callback = raise_again;
    heard = 0;
    raise(SIGHUP);
    for (int calls = 1; calls <= 3; calls++) {
        signals_deliver(&rig.signals);
        expect_number("callbacks so far", heard, calls);
    }
    rig_finish();
}

static void raise_a_storm(struct loop *loop, struct signal_watcher *watcher)
{
    (void)loop;
    for (int i = 0; i < 100; i++) {
        raise(watcher->number);
    }
}

/* Only an upper limit: an answer may count a signal off early or late. */
static void storm_during_delivery(void)
{
    struct signal_watcher hup;

    rig_start();
    watch(&hup, SIGHUP, NULL);
    hup.callback = raise_a_storm;
    raise(SIGHUP);
    raise(SIGHUP);
    signals_deliver(&rig.signals);
    hup.callback = count;
    heard = 0;
    signals_deliver(&rig.signals);
    expect(heard <= SIGNAL_BACKLOG,
           "at most SIGNAL_BACKLOG SIGHUPs left for the next call",
           "more, so some that were waiting had not been counted");
    rig_finish();
}

static void free_pair(struct loop *loop, struct signal_watcher *watcher)
{
    print_name(loop, watcher);
    signal_stop(&rig.signals, watcher);
    signal_stop(&rig.signals, watcher + 1);
    free(watcher);
}

static void freeing(void)
{
    struct signal_watcher *pair = calloc(2, sizeof *pair);
    struct signal_watcher last;

    rig_start();
    watch(&pair[0], SIGHUP, "a");
    watch(&pair[1], SIGHUP, "b");
    watch(&last, SIGHUP, "c");
    pair[0].callback = free_pair;
    raise(SIGHUP);
    raise(SIGHUP);
    rig_settle();
    expect_output("a c c");
    rig_finish();
}

static void start_newcomer(struct loop *loop, struct signal_watcher *watcher)
{
    print_name(loop, watcher);
    watch(watcher->context, SIGHUP, "new");
    watcher->callback = print_name;
}

static void newcomer(void)
{
    struct signal_watcher a, b, started;

    rig_start();
    watch(&a, SIGHUP, "a");
    watch(&b, SIGHUP, "b");
    a.callback = start_newcomer;
    a.context = &started;
    raise(SIGHUP);
    rig_settle();
    expect_output("a b");
    raise(SIGHUP);
    rig_settle();
    expect_output("a b new");
    rig_finish();
}

static void replace_the_last(struct loop *loop, struct signal_watcher *watcher)
{
    print_name(loop, watcher);
    signal_stop(&rig.signals, watcher->context);
    OK(signal_start(&rig.signals, watcher->context));
}

static void last_restarted(void)
{
    struct signal_watcher a, b, c;

    rig_start();
    watch(&a, SIGHUP, "a");
    watch(&b, SIGHUP, "b");
    watch(&c, SIGHUP, "c");
    a.callback = replace_the_last;
    a.context = &c;
    raise(SIGHUP);
    rig_settle();
    expect_output("a b");
    rig_finish();
}

static void safe_handler(void)
{
    struct signal_watcher hup;

    rig_start();
    watch(&hup, SIGHUP, NULL);
    in_handler = true;
    for (int i = 0; i <= SIGNAL_BACKLOG; i++) {
        signals_catch(&rig.signals, SIGHUP);
    }
    in_handler = false;
    expect(list_is_empty(&rig.runtime.loop.pending.list),
           "a handler that leaves the loop alone",
           "an entry in the pending queue");
    rig_finish();
}

const struct scenario scenarios[] = {
    {example,
     "signals are delivered by the loop, in the order of their arrival",
     "raise SIGTERM and SIGHUP, then print"},
    {several, "each arrival goes to every watcher of that signal, oldest first",
     "a and c watch SIGHUP, and b SIGTERM; raise SIGHUP, SIGTERM and SIGHUP"},
    {storm, "each signal has a backlog of its own, which delivery empties",
     "three times over, raise 1,000 SIGHUPs and one SIGTERM"},
    {full_house, "one call delivers all that were waiting",
     "catch a full backlog of every signal, with SIGHUP last"},
    {echo, "a signal that comes during delivery waits for the next call",
     "a callback raises its own signal again"},
    {storm_during_delivery,
     "to deliver one signal makes room for only one more",
     "SIGHUP comes twice, and each of the two callbacks raises 100 more"},
    {freeing, "a callback may stop and free any watcher",
     "a, b and c watch SIGHUP, which comes twice; a frees itself and b"},
    {newcomer, "a new watcher misses this signal, and is then the youngest",
     "a and b watch SIGHUP, which comes twice; the first time, a starts "
     "another"},
    {last_restarted, "a watcher that is stopped and started again is a new one",
     "a, b and c watch SIGHUP; a stops c, and starts it again"},
    {safe_handler, "the handler is async-signal-safe",
     "catch one more SIGHUP than there is room for, and watch what is called"},
    {0}};
