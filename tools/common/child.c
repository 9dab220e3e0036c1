#include "child.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    OUTPUT,
    ERRORS,
    START_FAILURE, /* Carries errno if exec fails, and closes if it works. */
    PIPES
};

static const int watched_signals[] = {SIGCHLD, SIGINT, SIGTERM, SIGHUP,
                                      SIGQUIT};

enum {
    SIGNALS = sizeof watched_signals / sizeof *watched_signals
};

/** One run in progress. A closed descriptor is -1. */
struct run {
    struct child *child;
    struct child_options options;
    pid_t pid;
    int readers[PIPES];
    int writers[PIPES];
    sigset_t old_mask;
    struct sigaction old_actions[SIGNALS];
};

static volatile sig_atomic_t interruption;

static void note_signal(int number)
{
    if (number != SIGCHLD) {
        interruption = number;
    }
}

/** Blocked except inside pselect(), so none slips in just before the wait. */
static void take_signals(struct run *run)
{
    struct sigaction action = {.sa_handler = note_signal};

    sigemptyset(&action.sa_mask);
    for (int i = 0; i < SIGNALS; i++) {
        sigaddset(&action.sa_mask, watched_signals[i]);
    }
    sigprocmask(SIG_BLOCK, &action.sa_mask, &run->old_mask);
    interruption = 0;
    for (int i = 0; i < SIGNALS; i++) {
        int number = watched_signals[i];

        sigaction(number, NULL, &run->old_actions[i]);
        if (number == SIGCHLD || run->old_actions[i].sa_handler != SIG_IGN) {
            sigaction(number, &action, NULL);
        }
    }
}

static void give_back_signals(const struct run *run)
{
    for (int i = 0; i < SIGNALS; i++) {
        sigaction(watched_signals[i], &run->old_actions[i], NULL);
    }
    sigprocmask(SIG_SETMASK, &run->old_mask, NULL);
}

static int open_pipes(struct run *run)
{
    for (int i = 0; i < PIPES; i++) {
        int ends[2];

        if (pipe(ends) != 0) {
            return -errno;
        }
        run->readers[i] = ends[0];
        run->writers[i] = ends[1];
        if (ends[0] >= FD_SETSIZE) {
            return -EMFILE;
        }
        fcntl(ends[0], F_SETFD, FD_CLOEXEC);
        fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    }
    return 0;
}

static void close_pipes(int *ends, int count)
{
    for (int i = 0; i < count; i++) {
        if (ends[i] >= 0) {
            close(ends[i]);
        }
        ends[i] = -1;
    }
}

static bool redirect(const struct run *run)
{
    const char *path = run->options.input;
    int input = open(path != NULL ? path : "/dev/null", O_RDONLY | O_CLOEXEC);
    int errors = run->writers[run->options.merge_errors ? OUTPUT : ERRORS];

    return input >= 0 && dup2(input, STDIN_FILENO) >= 0 &&
           dup2(run->writers[OUTPUT], STDOUT_FILENO) >= 0 &&
           dup2(errors, STDERR_FILENO) >= 0;
}

/** Reaching the limit would leave a core file, unless those are forbidden. */
static void limit_work(int seconds)
{
    struct rlimit limit;

    if (seconds > 0 && getrlimit(RLIMIT_CPU, &limit) == 0) {
        limit.rlim_cur = (rlim_t)seconds;
        setrlimit(RLIMIT_CPU, &limit);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    }
}

static bool prepare(const struct child_options *options)
{
    const char *const *variable = options->environment;

    errno = options->prepare != NULL ? -options->prepare(options->context) : 0;
    if (errno != 0) {
        return false;
    }
    for (; variable != NULL && *variable != NULL; variable += 2) {
        setenv(variable[0], variable[1], 1);
    }
    return true;
}

static _Noreturn void become_program(const struct run *run,
                                     const char *const argv[])
{
    const char *directory = run->options.directory;

    setpgid(0, 0);
    give_back_signals(run);
    limit_work(run->options.cpu_seconds);
    if (redirect(run) && prepare(&run->options) &&
        (directory == NULL || chdir(directory) == 0)) {
        execvp(argv[0], (char *const *)argv);
    }
    int error = errno;
    ssize_t written = write(run->writers[START_FAILURE], &error, sizeof error);

    _exit(written < 0 ? 126 : 127);
}

static int start(struct run *run, const char *const argv[])
{
    int error = 0;

    run->pid = fork();
    if (run->pid < 0) {
        return -errno;
    }
    if (run->pid == 0) {
        become_program(run, argv);
    }
    close_pipes(run->writers, PIPES);
    if (read(run->readers[START_FAILURE], &error, sizeof error) > 0) {
        waitpid(run->pid, NULL, 0);
    }
    return -error;
}

static int64_t now_ms(void)
{
    struct timespec time;

    clock_gettime(CLOCK_MONOTONIC, &time);
    return (int64_t)time.tv_sec * 1000 + time.tv_nsec / 1000000;
}

static void read_block(int *reader, struct text *text)
{
    char block[16384];
    ssize_t length = read(*reader, block, sizeof block);

    if (length > 0) {
        text_append(text, block, (size_t)length);
    } else {
        close_pipes(reader, 1);
    }
}

/** Waits for output or a signal. Returns whether a pipe had any news. */
static bool collect(struct run *run, int64_t ms)
{
    struct text *texts[] = {&run->child->output, &run->child->errors};
    struct timespec limit = {.tv_sec = ms / 1000,
                             .tv_nsec = ms % 1000 * 1000000};
    fd_set ready;

    FD_ZERO(&ready);
    for (int i = OUTPUT; i <= ERRORS; i++) {
        if (run->readers[i] >= 0) {
            FD_SET(run->readers[i], &ready);
        }
    }
    if (pselect(FD_SETSIZE, &ready, NULL, NULL, &limit, &run->old_mask) <= 0) {
        return false;
    }
    for (int i = OUTPUT; i <= ERRORS; i++) {
        if (run->readers[i] >= 0 && FD_ISSET(run->readers[i], &ready)) {
            read_block(&run->readers[i], texts[i]);
        }
    }
    return true;
}

/** Leaves it unreaped, so that its group's number cannot be used again. */
static bool has_ended(pid_t pid)
{
    siginfo_t info = {0};

    waitid(P_PID, (id_t)pid, &info, WEXITED | WNOHANG | WNOWAIT);
    return info.si_pid == pid;
}

static bool has_flooded(const struct run *run)
{
    size_t printed = run->child->output.length + run->child->errors.length;

    return run->options.output_limit > 0 && printed > run->options.output_limit;
}

/** Collects output until the program ends or has to be ended. */
static enum child_end supervise(struct run *run)
{
    int timeout = run->options.timeout_ms;
    int64_t deadline = now_ms() + timeout;

    while (!interruption && !has_flooded(run)) {
        int64_t left = timeout > 0 ? deadline - now_ms() : INT32_MAX;
        bool ended = has_ended(run->pid);

        if (left <= 0) {
            return ended ? CHILD_EXITED : CHILD_TIMED_OUT;
        }
        if (!collect(run, ended ? 0 : left) && ended) {
            break;
        }
    }
    return has_flooded(run) ? CHILD_FLOODED : CHILD_EXITED;
}

static void finish(const struct run *run, enum child_end end)
{
    int status = 0;

    kill(-run->pid, SIGKILL);
    waitpid(run->pid, &status, 0);
    bool signalled = WIFSIGNALED(status);

    run->child->end = end == CHILD_EXITED && signalled ? CHILD_SIGNALLED : end;
    run->child->code = signalled ? WTERMSIG(status) : WEXITSTATUS(status);
}

int child_run(struct child *child, const char *const argv[],
              struct child_options options)
{
    struct run run = {.child = child,
                      .options = options,
                      .readers = {-1, -1, -1},
                      .writers = {-1, -1, -1}};
    int error = open_pipes(&run);

    *child = (struct child){.code = 127};
    take_signals(&run);
    if (error == 0) {
        error = start(&run, argv);
    }
    if (error == 0) {
        finish(&run, supervise(&run));
    }
    close_pipes(run.readers, PIPES);
    close_pipes(run.writers, PIPES);
    give_back_signals(&run);
    if (interruption) {
        raise(interruption);
    }
    return error;
}

bool child_succeeded(const struct child *child)
{
    return child->end == CHILD_EXITED && child->code == 0;
}

void child_free(struct child *child)
{
    text_free(&child->output);
    text_free(&child->errors);
}
