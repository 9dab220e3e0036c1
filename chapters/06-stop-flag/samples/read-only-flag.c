/** @file
 * Puts a loop's stop flag on a read-only page, where any store is fatal.
 */
#include "clear.h"
#include "demo.h"
#include "loop.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    FAULTED = 42
};

/** Places a loop so that a page begins at its last member, the flag. */
static struct loop *loop_with_read_only_flag(void)
{
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    size_t offset = offsetof(struct loop, stop_requested);
    size_t writable = (offset / page + 1) * page;
    char *memory = aligned_alloc(page, writable + page);

    MUST(memory == NULL ? -ENOMEM : 0);
    struct loop *loop = (struct loop *)(memory + writable - offset);

    MUST(loop_init(loop, (struct options){0}));
    MUST(mprotect(memory + writable, page, PROT_READ) < 0 ? -errno : 0);
    return loop;
}

static void on_timer(struct loop *loop, struct timer *timer)
{
    (void)loop;
    (void)timer;
}

static void run_a_timer(bool *flag)
{
    struct loop *loop = CONTAINER_OF(flag, struct loop, stop_requested);
    struct timer timer = {.callback = on_timer};

    MUST(timer_start(&loop->timers, &timer, 1));
    MUST(loop_run(loop));
}

static void on_fault(int signal_number)
{
    (void)signal_number;
    _exit(FAULTED);
}

/** Each attempt gets a process of its own, since it may not survive. */
static void attempt(const char *name, void (*action)(bool *flag))
{
    int status;
    pid_t child = fork();

    MUST(child < 0 ? -errno : 0);
    if (child == 0) {
        struct loop *loop = loop_with_read_only_flag();

        signal(SIGSEGV, on_fault);
        signal(SIGBUS, on_fault);
        action(&loop->stop_requested);
        _exit(0);
    }
    MUST(waitpid(child, &status, 0) < 0 ? -errno : 0);
    bool faulted = WIFEXITED(status) && WEXITSTATUS(status) == FAULTED;

    printf("%-13s %s\n", name,
           faulted       ? "faulted"
           : status == 0 ? "survived"
                         : "could not be tried");
    fflush(stdout);
}

int main(void)
{
    attempt("clear_always", clear_always);
    attempt("clear_if_set", clear_if_set);
    attempt("loop_run", run_a_timer);
    return 0;
}
