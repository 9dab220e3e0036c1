#include "cross_examine.h"

#include "hearing.h"
#include "variants.h"

#include <stdio.h>
#include <string.h>

static bool require_of(const struct witness *witness, bool holds,
                       const char *requirement)
{
    if (!holds) {
        printf("UNSOUND: witness %s of %s %s\n%s", witness->name,
               witness->step->name, requirement,
               text_string(&witness->testimony.body));
    }
    return holds;
}

static bool has_recordings(const struct exercise *step)
{
    struct strings paths = {0};
    bool sound = true;

    find_paths(&paths, step->folder, "witnesses/*.*[cs]");
    for (size_t i = 0; i < paths.count; i++) {
        struct text path = {0};

        text_append(&path, paths.items[i],
                    (size_t)(strrchr(paths.items[i], '.') - paths.items[i]));
        text_add(&path, ".orders");
        if (!exists(path.bytes)) {
            printf("UNSOUND: %s is missing\n", path.bytes);
            sound = false;
        }
        text_free(&path);
    }
    strings_free(&paths);
    return sound;
}

bool prove_witness_files(const struct exercise *step)
{
    struct witnesses list = {0};
    bool sound = has_recordings(step);

    witnesses_add(&list, step);
    if (list.count == 0) {
        printf("UNSOUND: %s needs a witness\n", step->name);
        sound = false;
    }
    for (size_t i = 0; i < list.count; i++) {
        const struct witness *witness = &list.items[i];

        sound &= require_of(witness, *witness->rule != '\0',
                            "must begin with \"// Rule: \"") &&
                 require_of(witness, *witness->order != '\0',
                            "must print something") &&
                 require_of(witness,
                            witness->twin != NULL ||
                                strcmp(step->stage, FINAL_STAGE) == 0,
                            "needs a twin, since a later chapter replaces the "
                            "step's file");
    }
    witnesses_free(&list);
    return sound;
}

static struct witnesses hear_on(const struct exercise *step, const char *source,
                                enum patience patience)
{
    struct own_loop loop = {0};
    struct witnesses list = {0};

    own_loop_put(&loop, step, source);
    witnesses_add(&list, step);
    hear_all(&loop, &list, patience);
    own_loop_free(&loop);
    return list;
}

static bool prove_right(const struct exercise *step, const char *source,
                        const char *whose)
{
    struct witnesses list = hear_on(step, source, PATIENT);
    bool sound = true;

    printf("witnesses on %s\n", whose);
    for (size_t i = 0; i < list.count; i++) {
        sound &= require_of(&list.items[i], list.items[i].testimony.passed,
                            "must agree");
    }
    puts(sound ? "  all agree" : "");
    witnesses_free(&list);
    return sound;
}

static void print_catch(const struct witness *witness)
{
    const struct verdict *testimony = &witness->testimony;
    const char *words = text_string(&testimony->words);

    printf("  caught by %s: %.60s%s\n", witness->name,
           testimony->summary.length > 0 ? testimony->summary.bytes
                                         : "(nothing)",
           strstr(words, "a hang")    ? ", and a hang"
           : strstr(words, "a crash") ? ", and a crash"
                                      : "");
}

/** A variant that names a witness's rule is that witness's trap. */
static bool prove_wrong(const struct exercise *step,
                        const struct variant *variant, bool is_stub)
{
    struct witnesses list = hear_on(step, variant->source.bytes, HASTY);
    const char *reason = text_string(&variant->reason);
    bool is_caught = false;
    bool sound = true;

    printf("witnesses on %s (%s)\n", is_stub ? "the stub" : "a wrong answer",
           reason);
    for (size_t i = 0; i < list.count; i++) {
        const struct witness *witness = &list.items[i];
        bool must_catch = is_stub || strstr(witness->rule, reason) != NULL;

        if (!witness->testimony.ran) {
            sound &= require_of(witness, !must_catch, "must run");
        } else if (witness->testimony.passed) {
            sound &= require_of(witness, !must_catch, "must catch it");
        } else {
            print_catch(witness);
            is_caught = true;
        }
    }
    fputs(is_caught ? "" : "  caught by none\n", stdout);
    witnesses_free(&list);
    return sound;
}

bool cross_examine(const struct exercise *step)
{
    if (!step->is_step || !prove_witness_files(step)) {
        return !step->is_step;
    }
    struct text solution = load_clean(step->solution);
    bool sound = prove_right(step, text_string(&solution), "the solution");
    struct variant variant;

    for (int number = 0; variant_derive(&variant, step, number); number++) {
        if (variant.problem.length > 0) {
            printf("UNSOUND: %s\n", variant.problem.bytes);
            sound = false;
        } else if (variant.is_right) {
            sound &= prove_right(step, variant.source.bytes, "a right answer");
        } else {
            sound &= prove_wrong(step, &variant, number == 0);
        }
        variant_free(&variant);
    }
    variant_free(&variant);
    text_free(&solution);
    return sound;
}
