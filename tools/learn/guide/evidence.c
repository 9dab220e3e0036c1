#include "evidence.h"

#include "hearing.h"
#include "lines.h"
#include "own_files.h"
#include "progress.h"
#include "show.h"
#include "terminal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* What take_evidence() says if every witness agrees. */
static const char all_agree[] = "All agree.";

void add_disagreement(struct text *text, const struct witness *witness)
{
    char *path = path_as_typed(witness->shown);

    text_add(text, "\n");
    add_program_of(text, witness);
    text_printf(text, "\n%s", text_string(&witness->testimony.body));
    if (witness->twin != NULL && strcmp(witness->twin, witness->shown) != 0) {
        text_printf(text, "  Run as:    %s, which does the same in C\n",
                    file_name(witness->twin));
    }
    if (!stands_alone(witness->step)) { /* Chapter 0's loop has no trace. */
        text_printf(text, "  Trace it:  %s node --with %.*s --trace ",
                    own_command(), NUMBER_LENGTH, witness->step->name);
        add_shell_word(text, path);
        text_add(text, "\n");
    }
    free(path);
}

/** Returns `all_agree`, a disagreement, or nothing if they cannot be run. */
static struct text take_evidence(const struct catalog *catalog,
                                 const struct exercise *step,
                                 enum patience patience)
{
    struct own_loop loop = own_loop_known(catalog);
    struct witnesses list = {0};
    struct text evidence = {0};

    own_loop_take(&loop, step);
    witnesses_add(&list, step);
    hold_interrupts();
    const struct witness *witness = first_to_disagree(&loop, &list, patience);

    release_interrupts();
    if (witness == NULL) {
        text_add(&evidence, all_agree);
    } else if (witness->testimony.ran) {
        add_disagreement(&evidence, witness);
    }
    witnesses_free(&list);
    own_loop_free(&loop);
    return evidence;
}

/** Linking is most of either job, so a second process takes the evidence. */
static struct verdict grade_and_hear(const struct catalog *catalog,
                                     const struct exercise *step,
                                     struct text *evidence)
{
    FILE *notes = tmpfile();

    fflush(NULL);
    pid_t clerk = notes != NULL ? fork() : -1;

    if (clerk == 0) {
        *evidence = take_evidence(catalog, step, HASTY);
        fputs(text_string(evidence), notes);
        _exit(fclose(notes) != 0);
    }
    struct verdict verdict = grade_saved_file(step);

    if (clerk > 0) {
        waitpid(clerk, NULL, 0);
        rewind(notes);
        text_read(evidence, notes);
    }
    if (notes != NULL) {
        fclose(notes);
    }
    return verdict;
}

static struct text tell_of_win(const struct exercise *step)
{
    struct witnesses list = {0};
    struct verdict note = {0};
    struct text rows = {0};

    witnesses_add(&list, step);
    char *order = order_as_shown(list.items[0].order, list.items[0].order);

    verdict_printf(&note, "Won",
                   "%zu more for your score: every witness comes out "
                   "right. For the first, your loop now prints",
                   list.count);
    verdict_say(&note, "", order);
    text_add(&rows, note.body.bytes);
    free(order);
    verdict_free(&note);
    witnesses_free(&list);
    return rows;
}

/** Returns the rows that go before those of the checks. */
static struct text lead_in(const struct exercise *step, bool passed,
                           const char *evidence)
{
    bool agree = starts_with(evidence, all_agree);
    struct text lead = {0};

    if (agree && passed) {
        return tell_of_win(step);
    }
    if (agree) {
        text_add(&lead, "  Every witness comes out right, but the checks "
                        "find more:\n");
    } else if (*evidence != '\0') {
        text_printf(&lead, "%s\n  %s\n", evidence,
                    passed ? "The checks missed that, so it is not yet in your "
                             "score."
                           : "The first check to fail:");
    }
    return lead;
}

struct verdict grade_with_evidence(const struct catalog *catalog,
                                   const struct exercise *exercise)
{
    if (count_witnesses(exercise) == 0) {
        return grade_saved_file(exercise);
    }
    struct text evidence = {0};
    struct verdict verdict = grade_and_hear(catalog, exercise, &evidence);

    /* A file that passes is not to be blamed for a stall of the machine. */
    if (verdict.passed && !starts_with(text_string(&evidence), all_agree)) {
        text_free(&evidence);
        evidence = take_evidence(catalog, exercise, PATIENT);
    }
    if (verdict.ran && !verdict.inconclusive) {
        struct text body =
            lead_in(exercise, verdict.passed, text_string(&evidence));

        text_add(&body, text_string(&verdict.body));
        text_free(&verdict.body);
        verdict.body = body;
    }
    text_free(&evidence);
    return verdict;
}
