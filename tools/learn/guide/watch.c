/* Saves are noticed by reading the file again and again. Change events go
 * missing on some mounts, and time stamps can be too coarse. */
#include "watch.h"

#include "bookmark.h"
#include "digest.h"
#include "evidence.h"
#include "progress.h"
#include "show.h"
#include "terminal.h"
#include "trials.h"

#include <poll.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    LOOK_EVERY_MS = 30,
    LOOKS_PER_SWEEP = 16, /* Every so often, the other exercises get a look. */
    SETTLE_MS = 10,
    MOST_SETTLES = 30,
    CONTROL_D = 4
};

struct session {
    const struct catalog *catalog;
    const struct exercise *current; /* NULL once the session is over. */
    uint64_t *seen;                 /* Each file's last digest. */
    struct verdict verdict;         /* On the current file, if `graded`. */
    uint64_t headers_seen; /* The digest of its own headers, at that time. */
    bool graded;
    int hints_shown;
};

static void show_keys(const struct session *session)
{
    const struct exercise *exercise = session->current;

    putchar('\n');
    if (session->verdict.passed) {
        paint(BOLD, "n next   s compare with the solution   t task   q quit");
    } else {
        fputs("Save to be graded.   ", stdout);
        paint(BOLD, "h hint (%d left)   t task   n next   q quit",
              count_hints(exercise) - hints_taken(exercise));
    }
    putchar('\n');
}

static void draw(const struct session *session, bool with_task)
{
    new_screen();
    show_progress(session->catalog);
    putchar('\n');
    if (with_task || !session->graded) {
        show_task(session->current);
    } else {
        show_verdict(session->current, &session->verdict);
    }
    if (session->hints_shown > 0 && !session->verdict.passed && !with_task) {
        show_hints(session->current, session->hints_shown);
    }
    show_keys(session);
}

static uint64_t digest_own_headers(const struct verdict *verdict)
{
    uint64_t digest = 0;

    for (size_t i = 1; i < verdict->own_files.count; i++) {
        digest =
            digest_number(digest, digest_file(verdict->own_files.items[i]));
    }
    return digest;
}

static void regrade(struct session *session)
{
    verdict_free(&session->verdict);
    session->verdict = grade_with_evidence(session->catalog, session->current);
    session->headers_seen = digest_own_headers(&session->verdict);
    run_finished_chapter(session->catalog, session->current, &session->verdict);
    if (session->verdict.passed) {
        add_way_on(&session->verdict, session->catalog, session->current);
    }
    session->graded = true;
}

static void turn_to(struct session *session, const struct exercise *exercise)
{
    verdict_free(&session->verdict);
    session->verdict = (struct verdict){0};
    session->current = exercise;
    session->headers_seen = 0;
    session->graded = false;
    session->hints_shown = 0;
}

/** A new exercise opens with its task; one in progress, with its verdict. */
static void open_exercise(struct session *session,
                          const struct exercise *exercise)
{
    turn_to(session, exercise);
    if (exercise == NULL) {
        putchar('\n');
        show_all_solved();
        return;
    }
    if (known_standing(exercise) != UNTOUCHED) {
        regrade(session);
    }
    draw(session, false);
}

/** In the middle of a save, a file may be half written or not there at all. */
static uint64_t settled_digest(const char *path, uint64_t digest)
{
    for (int i = 0; i < MOST_SETTLES; i++) {
        uint64_t before = digest;

        poll(NULL, 0, SETTLE_MS);
        digest = digest_file(path);
        if (digest == before && digest != 0) {
            break;
        }
    }
    return digest;
}

static bool was_saved(struct session *session, const struct exercise *exercise)
{
    uint64_t *seen = &session->seen[exercise - session->catalog->exercises];
    uint64_t before = *seen;

    *seen = digest_file(exercise->path);
    if (*seen != before) {
        *seen = settled_digest(exercise->path, *seen);
    }
    return *seen != before;
}

/** Follows the learner to whichever exercise they have saved, if any. */
static bool sweep(struct session *session)
{
    const struct exercise *saved = NULL;

    for (size_t i = session->catalog->count; i-- > 0;) {
        if (was_saved(session, &session->catalog->exercises[i])) {
            saved = &session->catalog->exercises[i];
        }
    }
    if (saved != NULL && saved != session->current) {
        turn_to(session, saved);
    }
    return saved != NULL;
}

static void obey(struct session *session, int key)
{
    if (key == 'q' || key == CONTROL_D) {
        turn_to(session, NULL);
    } else if (key == 'n') {
        open_exercise(session,
                      next_unsolved(session->catalog, session->current));
    } else if (key == 't') {
        draw(session, true);
    } else if (key == 'h' && !session->verdict.passed) {
        session->hints_shown = take_hint(session->current);
        draw(session, false);
    } else if (key == 's' && session->verdict.passed) {
        new_screen();
        show_solution(session->current);
        show_keys(session);
    }
}

void watch(const struct catalog *catalog, const struct exercise *first)
{
    struct session session = {
        .catalog = catalog,
        .seen = or_exit(calloc(catalog->count, sizeof(uint64_t)))};

    for (size_t i = 0; i < catalog->count; i++) {
        session.seen[i] = digest_file(catalog->exercises[i].path);
    }
    keys_begin();
    open_exercise(&session, first);
    for (unsigned looks = 1; session.current != NULL; looks++) {
        if (was_saved(&session, session.current) ||
            session.headers_seen != digest_own_headers(&session.verdict) ||
            (looks % LOOKS_PER_SWEEP == 0 && sweep(&session))) {
            regrade(&session);
            draw(&session, false);
        }
        obey(&session, read_key(LOOK_EVERY_MS));
    }
    keys_end();
    free(session.seen);
}
