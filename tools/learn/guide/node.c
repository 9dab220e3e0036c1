/* `learn node`: JavaScript on the learner's loop. */
#include "node.h"

#include "commands.h"
#include "hearing.h"
#include "show.h"
#include "terminal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    EXPLAIN_GAVE_UP = 125,
    MOST_LINES_OF_RUNAWAY = 100
};

static bool choose_step(struct launch *launch, const struct catalog *catalog,
                        const char *name)
{
    if (name == NULL || *name == '\0' || launch->with != NULL) {
        fputs("learn: --with takes one build step, such as 04-c\n", stderr);
        return false;
    }
    launch->with = catalog_find(catalog, name);
    if (launch->with != NULL && !launch->with->is_step) {
        fprintf(stderr,
                "learn: %s is not a build step, so it is no part of your "
                "loop\n",
                launch->with->name);
        return false;
    }
    return launch->with != NULL;
}

static bool read_launch(struct launch *launch, const struct request *request)
{
    for (char **word = request->operands.items; *word != NULL; word++) {
        const char *name = after_prefix(*word, "--with=");

        if (launch->is_real && launch->words.count > 0) {
            strings_add_all(&launch->words, (const char *const *)word);
            break; /* They are the program's own arguments. */
        }
        if (name != NULL || strcmp(*word, "--with") == 0) {
            if (!choose_step(launch, request->catalog, name ? name : *++word)) {
                return false;
            }
        } else if (strcmp(*word, "--trace") == 0) {
            launch->is_traced = true;
        } else if (strcmp(*word, "--real") == 0) {
            launch->is_real = true;
        } else {
            strings_add(&launch->words, *word);
        }
    }
    if (launch->words.count == 0) {
        fputs("learn: a JavaScript file must follow 'node'\n", stderr);
    }
    return launch->words.count > 0;
}

/** Returns the witness that is the file to run, or NULL. */
static const struct witness *find_witness(const struct launch *launch,
                                          const struct witnesses *list)
{
    char *path = typed_path(launch->words.items[0]);
    const struct witness *found = NULL;

    for (size_t i = 0; i < list->count && launch->words.count == 1; i++) {
        found =
            is_same_file(path, list->items[i].shown) ? &list->items[i] : found;
    }
    free(path);
    return found;
}

static int refuse_replaced(const struct launch *launch,
                           const struct witnesses *list)
{
    fprintf(stderr,
            "learn: JavaScript runs on the finished library, which does not "
            "have\n%s's %s. The step's witnesses do run on it:\n",
            launch->with->name, launch->with->file);
    for (size_t i = 0; i < list->count; i++) {
        char *path = path_as_typed(list->items[i].shown);

        fprintf(stderr, "  %s\n", path);
        free(path);
    }
    return EXIT_MISUSED;
}

static void warn_of_replaced(const struct own_loop *loop)
{
    struct strings names = {0};
    struct text series = {0};

    for (size_t i = 0; i < loop->count; i++) {
        const struct exercise *step = loop->pieces[i].step;

        if (!is_on_stage(step, FINAL_STAGE) && !stands_alone(step)) {
            strings_append(&names, step->name, NUMBER_LENGTH);
        }
    }
    add_series(&series, &names);
    if (names.count > 0) {
        fprintf(stderr,
                "learn: this uses your passing files, all but %s, which later "
                "chapters replace\n",
                series.bytes);
    }
    text_free(&series);
    strings_free(&names);
}

/** A loop that never ends leaves a long trail, of which the start is enough. */
static void relay_output(const struct text *output, bool is_cut)
{
    const char *start = text_string(output);
    const char *end = is_cut ? start : start + output->length;

    for (int i = 0; i < MOST_LINES_OF_RUNAWAY && *end != '\0'; i++) {
        end += strcspn(end, "\n");
        end += *end == '\n';
    }
    fwrite(start, 1, (size_t)(end - start), stdout);
    fflush(stdout);
    if (*end != '\0') {
        fputs("learn: it went on, but the rest is left out\n", stderr);
    }
}

static int relay(const struct launch *launch, struct verdict *verdict,
                 const struct child *child)
{
    bool broke = explain_breakdown(verdict, child);

    relay_output(&child->output,
                 has_hung(child) ||
                     (launch->is_traced && child->code == EXPLAIN_GAVE_UP));
    fwrite(text_string(&child->errors), 1,
           broke ? length_before_breakdown(child) : child->errors.length,
           stderr);
    if (!broke) {
        return child->code;
    }
    fputs("learn: your loop broke down.", stderr);
    if (launch->with == NULL) {
        fprintf(stderr, " `%s loop` looks for the piece to suspect.",
                own_command());
    }
    fputc('\n', stderr);
    return show_trouble("your loop", verdict);
}

static struct strings arguments_for(const struct launch *launch,
                                    const struct witness *witness)
{
    struct strings arguments = {0};

    if (witness != NULL) {
        add_arguments_for(&arguments, witness, launch->is_traced);
        return arguments;
    }
    /* A file that fails may well crash, so each line is printed as it comes. */
    STRINGS_ADD(&arguments, launch->is_traced ? "--trace" : "--plain",
                launch->with != NULL ? "--once" : NULL);
    strings_add_all(&arguments, strings_array(&launch->words));
    return arguments;
}

/** `witness` is the file to run, if that is one of those in `list`. */
static int run_simulated(const struct launch *launch,
                         const struct witnesses *list,
                         const struct witness *witness)
{
    struct strings arguments = arguments_for(launch, witness);
    /* It is not in the terminal's foreground, so it could not read that. */
    bool reads_input =
        strings_contain(&launch->words, "-") && !isatty(STDIN_FILENO);
    struct verdict verdict = {0};
    struct workshop workshop;
    struct child child = {0};

    hold_interrupts();
    bool ran = workshop_open(
        &workshop, witness ? witness->step->stage : FINAL_STAGE, &verdict);

    add_watchdog(&workshop, witness != NULL ? PATIENT : TIRELESS);
    ran = ran &&
          (witness ? build_hearing(&workshop, &launch->loop, list, witness)
                   : own_loop_build_explain(&launch->loop, &workshop)) &&
          run_watched(&workshop, &child, strings_array(&arguments), WITH_LINES,
                      (struct child_options){
                          .directory = witness ? NULL : starting_folder(),
                          .input = reads_input ? "/dev/stdin" : NULL});
    int code = ran ? relay(launch, &verdict, &child)
                   : show_trouble("your loop", &verdict);

    child_free(&child);
    workshop_close(&workshop);
    release_interrupts();
    verdict_free(&verdict);
    strings_free(&arguments);
    return code;
}

static int simulate(const struct launch *launch)
{
    struct witnesses list = {0};
    int code;

    if (launch->with != NULL) {
        witnesses_add(&list, launch->with);
    }
    const struct witness *witness = find_witness(launch, &list);

    if (witness != NULL) {
        code = run_simulated(launch, &list, witness);
    } else if (launch->with && !is_on_stage(launch->with, FINAL_STAGE)) {
        code = refuse_replaced(launch, &list);
    } else {
        warn_of_replaced(&launch->loop);
        code = run_simulated(launch, &list, NULL);
    }
    witnesses_free(&list);
    return code;
}

int run_node(const struct request *request)
{
    struct launch launch = {0};
    int code = EXIT_MISUSED;

    if (read_launch(&launch, request)) {
        launch.loop = own_loop_gather(request->catalog);
        if (launch.with != NULL) {
            own_loop_take(&launch.loop, launch.with);
        }
        warn_of_absences(request->catalog, &launch.loop);
        code = launch.is_real ? become_real_node(&launch) : simulate(&launch);
    }
    own_loop_free(&launch.loop);
    strings_free(&launch.words);
    return code;
}
