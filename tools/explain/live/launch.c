/*
 * Starts Node with the recorder, and listens until it ends. The recorder is
 * built into this program, and is written to a folder of its own for each run.
 */
#include "live/live.h"

#include "builtins/builtins.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    /* A grandchild may keep the pipes open, so we look at Node this often. */
    CHECK_MS = 100,
    /* Enough to empty both pipes, and no such child can keep us reading. */
    LAST_READS = 32
};

/** The scripts of this folder, and then a row of zeros; see embed.cmake. */
extern const struct own_script recorder_scripts[];
extern char **environ;

/* For the signal handler. */
static volatile sig_atomic_t node_id;
static volatile sig_atomic_t stop_requests;

/** A terminal signals Node too, and then there is no sender. */
static void pass_on(int number, siginfo_t *info, void *context)
{
    int saved = errno;

    (void)context;
    stop_requests++;
    if (node_id > 0 && (info->si_pid != 0 || number == SIGPIPE)) {
        kill(node_id, number == SIGPIPE ? SIGTERM : number);
    }
    errno = saved;
}

static void catch_signals(void)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};
    struct sigaction action = {.sa_sigaction = pass_on,
                               .sa_flags = SA_SIGINFO | SA_RESTART};

    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        sigaction(numbers[i], &action, NULL);
    }
}

static int give_up(const char *what, int error)
{
    fprintf(stderr, "explain: --live: %s: %s\n", what, strerror(error));
    return REFUSED;
}

static int lacks_node(const char *node, int error)
{
    give_up(node, error);
    fputs("It needs Node 20.18 or later, on the PATH or named in "
          "LOOPBOOK_NODE.\n",
          stderr);
    return REFUSED;
}

/* One run's folder, and all that was put in it. */
struct folder {
    struct arena *arena;
    const char *path;
    struct names files;
};

static const char *add_path(struct folder *folder, const char *name)
{
    APPEND(folder->arena, &folder->files,
           arena_printf(folder->arena, "%s/%s", folder->path, name));
    return folder->files.items[folder->files.count - 1];
}

/** Returns 0 or a negative errno. The pipe's path is the last of the files. */
static int fill_folder(struct folder *folder)
{
    struct text contents = arena_text(folder->arena);
    int error = text_save(&contents, add_path(folder, "token"));

    for (const struct own_script *script = recorder_scripts;
         script->name != NULL && error == 0; script++) {
        contents.length = 0;
        text_add(&contents, (const char *)script->source);
        error = text_save(&contents,
                          add_path(folder, arena_printf(folder->arena, "%s.cjs",
                                                        script->name)));
    }
    return error == 0 && mkfifo(add_path(folder, "records"), 0600) != 0 ? -errno
                                                                        : error;
}

/** Reads once. Records go first, so that a crash's message follows them. */
static bool read_some(struct live *live, struct pollfd pipes[2], int timeout)
{
    static char bytes[64 * 1024];

    if (poll(pipes, 2, timeout) <= 0) {
        return false;
    }
    bool is_error = pipes[0].revents == 0;
    ssize_t size = read(pipes[is_error].fd, bytes, sizeof bytes);

    if (size > 0) {
        live_hear(live, bytes, (size_t)size, is_error);
    } else if (size == 0 || errno != EAGAIN) {
        close(pipes[is_error].fd);
        pipes[is_error].fd = -1;
    }
    return true;
}

/** A program may outlast one Ctrl-C, to tidy up, but not one a second later. */
static int listen_to(struct live *live, pid_t node, struct pollfd pipes[2])
{
    double first_request = 0;
    int requests = 0;
    int status = 0;

    while (waitpid(node, &status, WNOHANG) == 0) {
        if (stop_requests > requests) {
            first_request = requests == 0 ? own_time() : first_request;
            requests = stop_requests;
            if (own_time() - first_request > 1000) {
                kill(node, SIGKILL);
            }
        }
        read_some(live, pipes, pipes[0].fd >= 0 ? CHECK_MS : 1);
    }
    node_id = 0;
    if (stop_requests > 0 && isatty(STDERR_FILENO)) {
        fputc('\n', stderr); /* The terminal has just shown ^C. */
    }
    for (int i = 0; i < LAST_READS && read_some(live, pipes, 0); i++) {
    }
    return status;
}

/** Returns 0 or a positive errno, as posix_spawnp() does. */
static int start_node(char **command, int output, int errors)
{
    posix_spawn_file_actions_t actions;
    pid_t node = 0;

    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO);

    int error =
        posix_spawnp(&node, command[0], &actions, NULL, command, environ);

    posix_spawn_file_actions_destroy(&actions);
    close(output);
    close(errors);
    node_id = node;
    return error;
}

static int record(struct live *live, const char *records, char **command)
{
    int errors[2];
    int input = open(records, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    int output = input < 0 ? -1 : open(records, O_WRONLY | O_CLOEXEC);

    if (output < 0 || pipe(errors) != 0) {
        return give_up(records, errno);
    }
    fcntl(errors[0], F_SETFD, FD_CLOEXEC);
    fcntl(errors[1], F_SETFD, FD_CLOEXEC);

    struct pollfd pipes[] = {{input, POLLIN, 0}, {errors[0], POLLIN, 0}};
    int error = start_node(command, output, errors[1]);

    return error != 0 ? lacks_node(command[0], error)
                      : live_report(live, listen_to(live, node_id, pipes));
}

/** Returns Node's command line, with `--require recorder` if there is one. */
static char **make_command(struct arena *arena, const char *recorder,
                           char **words)
{
    const char *node = getenv("LOOPBOOK_NODE");
    struct names command = {0};

    APPEND(arena, &command, node != NULL && *node != '\0' ? node : "node");
    if (recorder != NULL) {
        APPEND(arena, &command, "--require");
        APPEND(arena, &command, recorder);
    }
    do {
        APPEND(arena, &command, *words);
    } while (*words++ != NULL);
    return (char **)command.items;
}

int run_live(struct puzzle *puzzle, enum mode mode, char **words)
{
    struct arena *arena = &puzzle->arena;

    if (mode == MODE_PLAIN) { /* It shows nothing that needs recording. */
        char **command = make_command(arena, NULL, words);

        execvp(command[0], command);
        return lacks_node(command[0], errno);
    }
    const char *place = getenv("TMPDIR");
    char *pattern =
        arena_printf(arena, "%s/explain-XXXXXX",
                     place != NULL && *place == '/' ? place : "/tmp");

    catch_signals();

    struct folder folder = {.arena = arena, .path = mkdtemp(pattern)};

    if (folder.path == NULL) {
        return give_up(pattern, errno);
    }
    struct live live;
    int error = fill_folder(&folder);

    live_begin(&live, puzzle, mode,
               arena_printf(arena, "\x1e%s", strrchr(folder.path, '/') + 1));

    int status =
        error < 0 ? give_up(folder.path, -error)
                  : record(&live, folder.files.items[folder.files.count - 1],
                           make_command(arena,
                                        arena_printf(arena, "%s/recorder.cjs",
                                                     folder.path),
                                        words));

    live_free(&live);
    for (size_t i = 0; i < folder.files.count; i++) {
        unlink(folder.files.items[i]);
    }
    remove(folder.path);
    return status;
}
