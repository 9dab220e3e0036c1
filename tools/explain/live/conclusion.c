/* Says how a live run ended, and writes the findings or the recording. */
#include "live/live.h"

#include <sys/wait.h>

enum {
    /* The first character of the keys of two kinds of note. */
    IF_CUT_SHORT = '4',
    IF_FINISHED = '5'
};

static const char verdict[] =
    "This is one run on your Node, and not every order: another run may "
    "differ. Recording slows it, so the times are somewhat long.";

static void add_note(struct page *page, int line, const char *text)
{
    APPEND(&page->arena, &page->notes, ((struct note){line, text}));
}

/** Adds the last step, and a note that says the same. */
static void note_end(struct live *live, int status)
{
    struct page *page = &live->page;
    int code =
        WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
    bool is_cut_short = WIFSIGNALED(status) || live->stop.text != NULL;
    const char *why =
        WIFSIGNALED(status) ? SAY(page, "A signal (%s) ended the run.",
                                  strsignal(WTERMSIG(status)))
        : is_cut_short
            ? SAY(page, "%s ended the run, with code %d.", live->stop.text,
                  code)
            : SAY(page,
                  "Nothing was left to do, and the process ended with code %d.",
                  code);

    live->survey.first.result = code;
    live->latest.phase = "ending";
    live_add_step(live,
                  (struct step){.kind = is_cut_short ? STEP_STOP : STEP_END,
                                .why = why,
                                .moment = live->latest,
                                .line = live->stop.line});
    add_note(page, live->stop.line, why);
    if (live->busy.length > 0) {
        add_note(page, live->busy_line,
                 SAY(page,
                     "It ended in %s, which had held the loop for %.0f ms. "
                     "What follows may leave out what that did.",
                     live->busy.bytes, own_time() - live->busy_since));
    }
    for (int rank = '0'; rank <= IF_FINISHED; rank++) {
        for (size_t i = 0; i < live->answers.count &&
                           rank != (is_cut_short ? IF_FINISHED : IF_CUT_SHORT);
             i++) {
            const struct answer_so_far *answer = &live->answers.items[i];

            if (*answer->key == rank && *answer->text != '\0') {
                add_note(page, answer->line, answer->text);
            }
        }
    }
}

void live_conclude(struct live *live, int status)
{
    struct page *page = &live->page;
    struct selection selection = {.puzzle = live->survey.puzzle,
                                  .survey = &live->survey,
                                  .end = 1,
                                  .verdict = verdict};

    note_end(live, status);
    if (live->dropped_prints > 0 ||
        (live->dropped_steps > 0 && live->mode != MODE_REPORT)) {
        live->survey.first.vm.recording.is_cut_short = true;
        add_note(
            page, 0,
            SAY(page,
                "Only the start of the run is kept: %zu later steps and %zu "
                "later prints were dropped. The notes above cover all of it.",
                live->dropped_steps, live->dropped_prints));
    }
    if (live->mode == MODE_REPORT) {
        write_notes(page);
        write_folded(page, "", verdict);
    } else {
        selection.verdict =
            SAY(page, "%s The only source here is that of %s.", verdict,
                strrchr(selection.puzzle->path, '/') + 1);
        (live->mode == MODE_JSON ? write_json : write_html)(page, &selection);
    }
}
