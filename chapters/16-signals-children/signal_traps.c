/* A process has one handler for each signal, and the handler is given no
 * context. So this file holds the library's only global state: who wants which
 * signal, and what the handlers were before ours.
 *
 * A handler may not take a mutex, so a spin lock guards that state. Whoever
 * holds it has every signal blocked. A handler can therefore only ever wait for
 * another thread, never for the code that it interrupted. */
#include "signals.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>

static struct {
    atomic_flag locked;
    struct list traps;
    unsigned wanted[SIGNAL_LIMIT];
    struct sigaction earlier[SIGNAL_LIMIT];
} shared = {.locked = ATOMIC_FLAG_INIT,
            .traps.head = {&shared.traps.head, &shared.traps.head}};

/** Returns the mask of blocked signals that unlock() is to restore. */
static sigset_t lock(void)
{
    sigset_t all;
    sigset_t mask;

    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &mask);
    while (atomic_flag_test_and_set(&shared.locked)) {
        /* Another thread has it, and will not be long. */
    }
    return mask;
}

static void unlock(sigset_t mask)
{
    atomic_flag_clear(&shared.locked);
    pthread_sigmask(SIG_SETMASK, &mask, NULL);
}

static bool has_handler(const struct sigaction *action)
{
    return action->sa_handler != SIG_DFL && action->sa_handler != SIG_IGN;
}

static void handle_signal(int number, siginfo_t *info, void *registers)
{
    int interrupted_errno = errno;
    sigset_t mask = lock();
    struct sigaction earlier = shared.earlier[number];

    for (struct link *link = shared.traps.head.next; link != &shared.traps.head;
         link = link->next) {
        struct signal_trap *trap = CONTAINER_OF(link, struct signal_trap, link);

        if (trap->wanted[number] > 0) {
            trap->caught(trap->context, number);
        }
    }
    unlock(mask);
    if (has_handler(&earlier) && (earlier.sa_flags & SA_SIGINFO)) {
        earlier.sa_sigaction(number, info, registers);
    } else if (has_handler(&earlier)) {
        earlier.sa_handler(number);
    }
    errno = interrupted_errno;
}

/** An earlier handler keeps its mask and flags, since it may rely on them. */
static int install(int number)
{
    struct sigaction *earlier = &shared.earlier[number];

    if (sigaction(number, NULL, earlier) < 0) {
        return -errno;
    }
    struct sigaction ours = *earlier;

    ours.sa_sigaction = handle_signal;
    ours.sa_flags = has_handler(earlier) ? earlier->sa_flags : SA_RESTART;
    ours.sa_flags &= ~(int)(SA_RESETHAND | SA_NOCLDWAIT | SA_NODEFER);
    ours.sa_flags |= SA_SIGINFO;
    return sigaction(number, &ours, NULL) < 0 ? -errno : 0;
}

/** If the program has since put in a handler of its own, that one stays. */
static void uninstall(int number)
{
    struct sigaction current;

    if (sigaction(number, NULL, &current) == 0 &&
        current.sa_sigaction == handle_signal) {
        sigaction(number, &shared.earlier[number], NULL);
    }
}

/** Returning from the handler of one of these would only repeat the fault. */
static bool is_fault(int number)
{
    return number == SIGSEGV || number == SIGBUS || number == SIGFPE ||
           number == SIGILL;
}

int signal_trap_add(struct signal_trap *trap, int number)
{
    if (number <= 0 || number >= SIGNAL_LIMIT || is_fault(number)) {
        return -EINVAL;
    }
    sigset_t mask = lock();
    int error = shared.wanted[number] == 0 ? install(number) : 0;

    if (error == 0) {
        shared.wanted[number]++;
        trap->wanted[number]++;
        if (trap->total++ == 0) {
            list_append(&shared.traps, &trap->link);
        }
    }
    unlock(mask);
    return error;
}

void signal_trap_remove(struct signal_trap *trap, int number)
{
    sigset_t mask = lock();

    trap->wanted[number]--;
    if (--trap->total == 0) {
        link_remove(&trap->link);
    }
    if (--shared.wanted[number] == 0) {
        uninstall(number);
    }
    unlock(mask);
}
