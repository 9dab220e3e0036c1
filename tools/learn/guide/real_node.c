/* `learn node --real`: chapter 18's bridge, built round the learner's files. */
#include "node.h"

#include "commands.h"
#include "digest.h"
#include "lines.h"
#include "show.h"
#include "terminal.h"
#include "toolchain.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define BRIDGE_FOLDER PROJECT_FOLDER "/chapters/18-inside-node"

#ifdef __APPLE__
#define PRELOAD "DYLD_INSERT_LIBRARIES"
#define PRELOAD_SEPARATORS ":"
#else
#define PRELOAD "LD_PRELOAD"
#define PRELOAD_SEPARATORS ": "
#endif

enum {
    PROOF_TIMEOUT_MS = 30000
};

/* The first stage with a stop flag, and the last in which those files change.
 */
static const char *const stages[] = {"06-stop-flag", "07-pending-streams"};

/* Node has its own queues and its own I/O, so it needs only these. */
static const char bridged_files[] =
    "heap.c timers.c backend_poll.c dispatch.c hooks.c closings.c pending.c "
    "turn.c run.c guest.c";

static const char suitable_builds[] =
    "It takes a Node that links libuv as a shared library. These do:\n"
    "  conda-forge's:  micromamba create -n node -c conda-forge nodejs=24\n"
    "  Debian's own:   apt install nodejs\n"
    "Homebrew's should too. Those from nodejs.org, nvm and NodeSource do not.\n"
    "Put one first on the PATH, or name it in LOOPBOOK_NODE.\n";

static bool is_guest(const struct exercise *step)
{
    return strcmp(step->file, "guest.c") == 0;
}

static bool is_bridged(const struct exercise *step, const char *stage)
{
    return is_among(step->file, bridged_files) &&
           (is_guest(step) || is_on_stage(step, stage));
}

static void list_bridged(struct strings *files, const struct own_loop *loop,
                         const char *stage)
{
    for (size_t i = 0; i < loop->count; i++) {
        if (is_bridged(loop->pieces[i].step, stage)) {
            strings_add(files, loop->pieces[i].step->file);
        }
    }
}

/** The one with most of the learner's files, if any has that of `--with`. */
static const char *choose_stage(const struct launch *launch)
{
    const char *best = NULL;
    size_t most = 0;

    for (size_t i = 0; i < sizeof stages / sizeof *stages; i++) {
        struct strings files = {0};

        list_bridged(&files, &launch->loop, stages[i]);
        if (files.count >= most &&
            (launch->with == NULL || is_bridged(launch->with, stages[i]))) {
            best = stages[i];
            most = files.count;
        }
        strings_free(&files);
    }
    return best;
}

static int refuse_step(const struct exercise *step)
{
    fprintf(stderr,
            "learn: real Node would never call %s's %s. It runs on these, as "
            "chapter 6 or 7 has them:\n  %s\n",
            step->name, step->file, bridged_files);
    return EXIT_MISUSED;
}

/** Adds the bridge, and leaves out of the loop what has no part in it. */
static void add_bridge(struct workshop *workshop, struct own_loop *loop,
                       const char *stage)
{
    struct strings paths = {0};
    bool has_guest = false;

    STRINGS_ADD(&workshop->folders, BRIDGE_FOLDER, BRIDGE_FOLDER "/node");
    for (size_t i = 0; i < loop->count; i++) {
        struct piece *piece = &loop->pieces[i];

        piece->is_left_out = !is_bridged(piece->step, stage);
        if (is_guest(piece->step)) {
            add_learners_file(workshop, piece->step,
                              text_string(&piece->source));
            has_guest = true;
        }
    }
    if (!has_guest) {
        strings_add(&paths, BRIDGE_FOLDER "/guest.c");
    }
    find_paths(&paths, BRIDGE_FOLDER "/node", "*.c");
    for (size_t i = 0; i < paths.count; i++) {
        units_add_file(workshop, DRIVER, paths.items[i]);
    }
    strings_free(&paths);
}

/** Node will outlive the workshop. Returns the library's new path, or NULL. */
static char *keep_library(struct workshop *workshop)
{
    char *path = cache_path(digest_file(workshop->program), ".so");
    int error = exists(path) ? 0 : save_copy(workshop->program, path);
    char *whole = NULL;

    if (error < 0 || (whole = realpath(path, NULL)) == NULL) {
        workshop_cannot(workshop, "store", path, error < 0 ? error : -errno);
    }
    free(path);
    return whole;
}

/** Returns the library's path; or else NULL, and an exit code in `code`. */
static char *build_bridge(struct own_loop *loop, const char *stage, int *code)
{
    struct verdict verdict = {0};
    struct workshop workshop;
    char *library = NULL;

    hold_interrupts();
    if (workshop_open(&workshop, stage, &verdict)) {
        workshop.is_for_node = true;
        add_bridge(&workshop, loop, stage);
        library = own_loop_build(loop, &workshop, stage)
                      ? keep_library(&workshop)
                      : NULL;
    }
    if (library == NULL) {
        *code = show_trouble("your loop", &verdict);
    }
    workshop_close(&workshop);
    release_interrupts();
    verdict_free(&verdict);
    return library;
}

/** Ours goes first in the list, where the bridge will strike it out. */
static void preload(const char *library)
{
    const char *others = getenv(PRELOAD);
    /* The list has no quotes, so such a path must go by another name. */
    char *name = strpbrk(library, PRELOAD_SEPARATORS) != NULL
                     ? format("/dev/fd/%d", open(library, O_RDONLY))
                     : format("%s", library);
    char *list = others ? format("%s:%s", name, others) : format("%s", name);

    setenv(PRELOAD, list, true);
    free(list);
    free(name);
}

/**
 * A Node with libuv built in loads the bridge, never calls it, and runs the
 * program perfectly well. So we first make it show us that it would.
 */
static bool proves_itself(const char *node)
{
    const char *variables[] = {"LOOPBOOK_BRIDGE", "prove", "NODE_OPTIONS", "",
                               NULL};
    struct child child;
    int error =
        child_run(&child, (const char *[]){node, "--eval", "0", NULL},
                  (struct child_options){.environment = variables,
                                         .timeout_ms = PROOF_TIMEOUT_MS});
    bool is_proved =
        strstr(text_string(&child.output), "Node called our uv_run.") != NULL;

    if (error < 0) {
        fprintf(stderr, "learn: cannot run %s: %s\n", node, strerror(-error));
    } else if (!is_proved && child.end != CHILD_EXITED) {
        fprintf(stderr,
                "%slearn: Node %s while starting up on your loop, so your "
                "program was not run.\n",
                text_string(&child.errors),
                child.end == CHILD_SIGNALLED ? "crashed" : "hung");
    } else if (!is_proved) {
        fprintf(stderr,
                "%slearn: %s does not run on your loop, so your program was "
                "not run.\n%s",
                text_string(&child.errors), node, suitable_builds);
    }
    child_free(&child);
    return is_proved;
}

/** Returns a new string: the Node to run, as execvp() takes it. Or NULL. */
static char *find_node(void)
{
    const char *named = getenv("LOOPBOOK_NODE");
    const char *name = named != NULL && *named != '\0' ? named : "node";
    char *node = strchr(name, '/') ? typed_path(name) : format("%s", name);
    char *found = locate_program(node);

    if (found == NULL) {
        fprintf(stderr, "learn: --real needs Node, and %s `%s`.\n%s",
                name == named ? "there is none at LOOPBOOK_NODE,"
                              : "the PATH has no",
                name, suitable_builds);
        free(node);
        node = NULL;
    }
    free(found);
    return node;
}

static void say_whose(const struct own_loop *loop, const char *stage)
{
    struct strings files = {0};
    struct text series = {0};

    list_bridged(&files, loop, stage);
    add_series(&series, &files);
    if (files.count == 0 && loop->count > 0) {
        fputs("learn: real Node needs none of your files so far, so this is "
              "the book's loop\n",
              stderr);
    } else if (files.count > 0 && isatty(STDERR_FILENO)) {
        fprintf(stderr, "learn: real Node, on your %s\n", series.bytes);
    }
    text_free(&series);
    strings_free(&files);
}

/** With nobody in between, input, signals and the exit code are Node's own. */
static void become(const char *node, const struct launch *launch)
{
    struct strings argv = {0};

    strings_add(&argv, node);
    strings_add_all(&argv, strings_array(&launch->words));
    setenv("LOOPBOOK_BRIDGE", launch->is_traced ? "trace" : "", true);
    fflush(stdout);
    if (chdir(starting_folder()) == 0) {
        execvp(node, argv.items);
    }
    fprintf(stderr, "learn: cannot run %s: %s\n", node, strerror(errno));
    strings_free(&argv);
}

int become_real_node(struct launch *launch)
{
    const char *stage = choose_stage(launch);
    int code = EXIT_NOT_GRADED;

    if (stage == NULL) {
        return refuse_step(launch->with);
    }
    char *node = find_node();
    char *library = node ? build_bridge(&launch->loop, stage, &code) : NULL;

    if (library != NULL) {
        preload(library);
        if (proves_itself(node)) {
            say_whose(&launch->loop, stage);
            become(node, launch);
        }
    }
    free(library);
    free(node);
    return code;
}
