#include "hearing.h"

#include "digest.h"
#include "edits.h"
#include "lines.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_LINES_KEPT = 200
};

bool share_program(const struct witness *one, const struct witness *other)
{
    return (one->twin == NULL) == (other->twin == NULL) &&
           strcmp(one->step->stage, other->step->stage) == 0;
}

/** Returns a new string: a name in C that no other twin has. */
static char *symbol_of(const struct witness *witness)
{
    return format("twin_%016" PRIx64,
                  digest_string(EMPTY_DIGEST, witness->twin));
}

/** Adds a program as a part of another, in which its main() is `symbol`. */
static void add_renamed(struct workshop *workshop, const char *path,
                        const char *source, const char *symbol)
{
    char *renamed = format("#define main %s\n#define script %s_script\n"
                           "#line 1\n%s",
                           symbol, symbol, source);

    units_add(workshop, DRIVER, path, renamed);
    free(renamed);
}

/** Adds a twin, and the lines of a main() that call it if it is asked for. */
static void add_twin(struct workshop *workshop, const struct witness *witness,
                     struct text *calls)
{
    struct text file = load_clean(witness->twin);
    const char *source = text_string(&file);
    char *symbol = symbol_of(witness);

    add_renamed(workshop, witness->twin, source, symbol);
    text_printf(calls, "if (strcmp(argv[1], \"%s\") == 0) {\n", symbol);
    if (strstr(source, "\"sample.h\"") && !strstr(source, "int main(")) {
        text_printf(calls,
                    "task %s_script; program sample; chosen = %s_script;\n"
                    "return sample(argc - 1, argv + 1); }\n",
                    symbol, symbol);
    } else {
        text_printf(calls, "program %s; return %s(argc - 1, argv + 1); }\n",
                    symbol, symbol);
    }
    free(symbol);
    text_free(&file);
}

static void add_twins(struct workshop *workshop, const struct witnesses *list,
                      const struct witness *witness)
{
    struct text chooser = {0};

    text_add(&chooser,
             "#include <string.h>\nstruct runtime;\n"
             "typedef int program(int, char **);\n"
             "typedef void task(struct runtime *, void *);\n"
             "static task *chosen;\n"
             "void sample_script(struct runtime *runtime, void *context)\n"
             "{ chosen(runtime, context); }\n"
             "int main(int argc, char **argv) {\n");
    for (size_t i = 0; i < list->count; i++) {
        if (share_program(&list->items[i], witness)) {
            add_twin(workshop, &list->items[i], &chooser);
        }
    }
    text_add(&chooser, "return 2; }");
    units_add(workshop, HARNESS, "twins.c", chooser.bytes);
    if (strstr(chooser.bytes, "program sample;") != NULL) {
        char *path = stage_path(witness->step->stage, "samples/sample_main.c");
        struct text source = load_clean(path);

        add_renamed(workshop, path, text_string(&source), "sample");
        text_free(&source);
        free(path);
    }
    text_free(&chooser);
}

bool build_hearing(struct workshop *workshop, const struct own_loop *loop,
                   const struct witnesses *list, const struct witness *witness)
{
    if (witness->twin == NULL) {
        return own_loop_build_explain(loop, workshop);
    }
    add_twins(workshop, list, witness);
    return own_loop_build(loop, workshop, witness->step->stage);
}

void add_arguments_for(struct strings *arguments, const struct witness *witness,
                       bool is_traced)
{
    if (witness->twin == NULL) {
        STRINGS_ADD(arguments, is_traced ? "--trace" : "--plain", "--once",
                    witness->shown,
                    is_for_browser(witness) ? "--browser" : NULL);
        return;
    }
    char *symbol = symbol_of(witness);

    STRINGS_ADD(arguments, symbol, "--simulate", is_traced ? "--trace" : NULL);
    free(symbol);
}

/** Returns what a program printed, as an order is recorded. */
static struct text order_of(const struct child *child)
{
    struct lines lines = {.rest = text_string(&child->output)};
    struct text order = {0};
    int count = 0;

    for (const char *line;
         count <= MOST_LINES_KEPT && (line = next_line(&lines)) != NULL;) {
        text_printf(&order, "%s%s", count++ > 0 ? " | " : "", line);
    }
    text_free(&lines.line);
    return order;
}

static void compare_orders(struct witness *witness, const char *order)
{
    struct verdict *testimony = &witness->testimony;
    char *right = order_as_shown(witness->order, witness->order);
    char *got = order_as_shown(order, witness->order);

    text_add(&testimony->summary, got);
    if (strcmp(order, witness->order) == 0) {
        verdict_say(testimony, authority_of(witness), right);
        verdict_say(testimony, "Your loop", got);
    } else {
        verdict_contrast(testimony, authority_of(witness), right, "Your loop",
                         got);
    }
    free(got);
    free(right);
}

static void explain_exit(struct witness *witness, const struct child *child)
{
    const char *errors = text_string(&child->errors);
    struct verdict *testimony = &witness->testimony;

    if (strstr(errors, "out of memory") != NULL) {
        verdict_say(testimony, "Problem",
                    "it gave up, since a function returned NULL or -ENOMEM, "
                    "which means that memory has run out");
        return;
    }
    verdict_printf(testimony, "Problem", "it ended with exit code %d, not %d",
                   child->code, witness->code);
    verdict_quote(testimony, "It said", errors, 4);
}

static void judge(struct witness *witness, const struct child *child)
{
    struct verdict *testimony = &witness->testimony;
    struct text order = order_of(child);

    compare_orders(witness, text_string(&order));
    bool broke = explain_breakdown(testimony, child);

    if (!broke && child->code != witness->code) {
        explain_exit(witness, child);
    }
    verdict_say(testimony, "Rule", witness->rule);
    testimony->ran = true;
    testimony->passed = !broke && child->code == witness->code &&
                        strcmp(text_string(&order), witness->order) == 0;
    text_free(&order);
}

/** `trouble` is the workshop's verdict, which says why if it cannot be run. */
static void hear(struct workshop *workshop, struct witness *witness,
                 bool is_built)
{
    const struct verdict *trouble = workshop->verdict;
    struct strings arguments = {0};
    struct child child = {0};

    add_arguments_for(&arguments, witness, false);
    if (is_built && run_watched(workshop, &child, strings_array(&arguments),
                                MEMORY_ERRORS, (struct child_options){0})) {
        judge(witness, &child);
    } else {
        witness->testimony.inconclusive = trouble->inconclusive;
        text_add(&witness->testimony.body, text_string(&trouble->body));
    }
    witness->is_heard = true;
    child_free(&child);
    strings_free(&arguments);
}

/** What a learner prints for debugging is not a part of any order. */
static struct own_loop hushed(const struct own_loop *loop)
{
    struct own_loop copy = own_loop_copy(loop);

    for (size_t i = 0; i < copy.count; i++) {
        struct text *source = &copy.pieces[i].source;

        if (strstr(source->bytes, "printf") || strstr(source->bytes, "puts") ||
            strstr(source->bytes, "putc") || strstr(source->bytes, "stdout")) {
            splice(source, source->bytes, source->bytes,
                   "#include \"own_loop/hush.h\"\n#line 1\n");
        }
    }
    return copy;
}

static void hold_hearing(const struct own_loop *loop, struct witnesses *list,
                         const struct witness *witness, enum patience patience,
                         bool stops_early)
{
    struct own_loop quiet = hushed(loop);
    struct verdict trouble = {0};
    struct workshop workshop;
    bool is_built = workshop_open(&workshop, witness->step->stage, &trouble);
    bool goes_on = true;

    add_watchdog(&workshop, patience);
    is_built = is_built && build_hearing(&workshop, &quiet, list, witness);
    for (size_t i = 0; i < list->count && goes_on; i++) {
        if (share_program(&list->items[i], witness)) {
            hear(&workshop, &list->items[i], is_built);
            goes_on = list->items[i].testimony.passed || !stops_early;
        }
    }
    workshop_close(&workshop);
    verdict_free(&trouble);
    own_loop_free(&quiet);
}

void hear_together(const struct own_loop *loop, struct witnesses *list,
                   const struct witness *witness, enum patience patience)
{
    hold_hearing(loop, list, witness, patience, false);
}

void hear_all(const struct own_loop *loop, struct witnesses *list,
              enum patience patience)
{
    for (size_t i = 0; i < list->count; i++) {
        if (!list->items[i].is_heard) {
            hear_together(loop, list, &list->items[i], patience);
        }
    }
}

const struct witness *first_to_disagree(const struct own_loop *loop,
                                        struct witnesses *list,
                                        enum patience patience)
{
    for (size_t i = 0; i < list->count; i++) {
        if (!list->items[i].is_heard) {
            hold_hearing(loop, list, &list->items[i], patience, true);
        }
        if (!list->items[i].testimony.passed) {
            return &list->items[i];
        }
    }
    return NULL;
}
