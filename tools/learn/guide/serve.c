/* `learn serve`: an exercise's server, for real, on the learner's loop. */
#include "commands.h"

#include "lines.h"
#include "own_files.h"
#include "show.h"
#include "terminal.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool build_server(struct workshop *workshop, const struct own_loop *loop,
                         const struct exercise *exercise)
{
    char *driver = format("%s/serve.c", exercise->folder);
    struct text source = load_clean(exercise->path);

    strings_add(&workshop->folders, exercise->folder);
    units_add_file(workshop, DRIVER, driver);
    add_learners_file(workshop, exercise, text_string(&source));
    text_free(&source);
    free(driver);
    return own_loop_build(loop, workshop, FINAL_STAGE);
}

/** Returns the new, whole path of the server, which outlasts its workshop. */
static char *make_server(const struct request *request,
                         const struct exercise *exercise,
                         struct verdict *verdict)
{
    struct own_loop loop = own_loop_gather(request->catalog);
    char *path = state_path(exercise->name, ".server");
    struct workshop workshop;

    warn_of_absences(request->catalog, &loop);
    hold_interrupts();
    bool made = workshop_open(&workshop, FINAL_STAGE, verdict) &&
                build_server(&workshop, &loop, exercise) &&
                (rename(workshop.program, path) == 0 ||
                 workshop_cannot(&workshop, "write", path, -errno));
    char *server = made ? realpath(path, NULL) : NULL;

    workshop_close(&workshop);
    release_interrupts();
    own_loop_free(&loop);
    free(path);
    return server;
}

int run_serve(const struct request *request)
{
    char **words = request->operands.items;
    const struct exercise *exercise = catalog_find(request->catalog, *words);
    struct verdict verdict = {0};

    if (exercise == NULL || !exercise_has(exercise, "serve.c")) {
        fputs("learn: serve takes an exercise that is a server, such as 14-5\n",
              stderr);
        return EXIT_MISUSED;
    }
    char *server = make_server(request, exercise, &verdict);

    /* With nobody in between, Ctrl-C and the exit code are the server's own. */
    if (server != NULL && chdir(starting_folder()) == 0) {
        execv(server, words);
    }
    if (server != NULL) {
        verdict_abstain(&verdict, "cannot run %s: %s", server, strerror(errno));
    }
    int code = show_trouble("the server", &verdict);

    verdict_free(&verdict);
    free(server);
    return code;
}
