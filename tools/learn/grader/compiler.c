#include "compiler.h"

#include "build_tools.h"
#include "catalog.h"
#include "digest.h"
#include "lines.h"
#include "ownership.h"
#include "toolchain.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    LAST_PLAIN_POSIX_CHAPTER = 14
};

/**
 * One run of the compiler. It reads a copy, so that a save in mid-grading
 * cannot blur the verdict.
 */
struct job {
    struct workshop *workshop;
    const struct unit *unit;
    struct setback *setback;
    struct strings command;
    char *copy, *rule, *output; /* In the workshop's folder. */
};

/**
 * Answers to the exercises of these chapters were stored before the build asked
 * for X/Open's names, such as sync(), and may use those names for their own.
 */
static bool is_plain_posix(const struct unit *unit)
{
    if (unit->role != LEARNERS || !ends_with(unit->path, "/exercise.c")) {
        return false;
    }
    char *name = parent_name(unit->path);
    bool is_plain = chapter_of(name) <= LAST_PLAIN_POSIX_CHAPTER;

    free(name);
    return is_plain;
}

static bool has_variables_described(const struct workshop *workshop,
                                    const struct unit *unit)
{
    return workshop->is_for_debugger && unit->role <= DRIVER;
}

uint64_t digest_source(const struct workshop *workshop, const struct unit *unit)
{
    uint64_t digest = digest_text(digest_toolchain(), &unit->source);

    digest = digest_number(digest, unit->role == LEARNERS);
    digest = digest_number(digest, is_plain_posix(unit));
    digest = digest_number(digest, workshop->is_for_node);
    return digest_number(digest, has_variables_described(workshop, unit));
}

/**
 * The learner's follows the book's, so no header of theirs passes for one of
 * those. But they may use a name that the book has given up.
 */
struct strings include_folders(const struct workshop *workshop,
                               const struct unit *unit)
{
    char *samples = format("%ssamples", workshop->headers.stage);
    char *own = folder_of(unit->path, 1);
    struct strings folders = {0};

    STRINGS_ADD(&folders, workshop->headers.stage, samples, CHECKER_FOLDER);
    for (size_t i = 0; unit->role <= DRIVER && i < workshop->folders.count;
         i++) {
        strings_take(&folders, whole_path(workshop->folders.items[i]));
    }
    if (unit->role == LEARNERS) {
        strings_take(&folders, whole_path(own));
        strings_add(&folders, FORMER_HEADERS);
    }
    free(own);
    free(samples);
    return folders;
}

static bool job_open(struct job *job, const char *prelude)
{
    const struct unit *unit = job->unit;
    const char *folder = job->workshop->folder;
    struct strings folders = include_folders(job->workshop, unit);
    char *text = format("%s%s", prelude, unit->source.bytes);
    long self = (long)getpid();

    job->copy = format("%s/%ld.c", folder, self);
    job->rule = format("%s/%ld.d", folder, self);
    job->output = format("%s/%ld.out", folder, self);
    STRINGS_ADD(&job->command, COMPILER);
    for (size_t i = 0; i < folders.count; i++) {
        STRINGS_ADD(&job->command, "-iquote", folders.items[i]);
    }
    if (has_variables_described(job->workshop, unit)) {
        STRINGS_ADD(&job->command, "-g3");
    }
    if (job->workshop->is_for_node) {
        /* Hidden, so that a name such as timer_start stays out of Node's way.
         */
        STRINGS_ADD(&job->command, "-fno-sanitize=all", "-O2", "-fPIC",
                    "-fvisibility=hidden");
    }
    if (is_plain_posix(unit)) {
        STRINGS_ADD(&job->command, "-U_XOPEN_SOURCE",
                    "-D_POSIX_C_SOURCE=200809L");
    }
    int error = save_string(text, job->copy);

    if (error < 0) {
        text_printf(&job->setback->complaints, "%s: %s\n", job->copy,
                    strerror(-error));
    }
    free(text);
    strings_free(&folders);
    return error == 0;
}

/** Nothing is left for the program, which runs in the same folder. */
static void job_close(struct job *job)
{
    char *files[] = {job->copy, job->rule, job->output};

    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        unlink(files[i]);
        free(files[i]);
    }
    strings_free(&job->command);
}

/** That is the book's headers, and the rest of the same student's work. */
static bool run_on_answer(struct job *job)
{
    struct strings folders = include_folders(job->workshop, job->unit);
    struct strings readable = {0};

    /* Not the student's own by name: one of those might be a link. */
    for (size_t i = 0; i + 2 < folders.count; i++) {
        find_paths(&readable, folders.items[i], "*.h");
    }
    find_paths(&readable, FORMER_HEADERS, "*.h");
    strings_take(&readable, folder_of(job->unit->path, 2));
    bool ran = run_confined_tool(job->workshop, &job->command, &readable,
                                 &job->setback->complaints);

    strings_free(&readable);
    strings_free(&folders);
    return ran;
}

/** Runs it, and adds the files that it read besides the copy. */
static bool job_run(struct job *job, struct strings *read)
{
    bool is_answer = job->unit->role == LEARNERS;
    struct strings listed = {0};

    STRINGS_ADD(&job->command, "-MT", "object", "-MF", job->rule, "-o",
                job->output, job->copy);
    bool ran = is_answer ? run_on_answer(job)
                         : run_tool(job->workshop, &job->command,
                                    &job->setback->complaints);

    read_dependencies(&listed, job->rule);
    for (size_t i = 0; i < listed.count; i++) {
        if (!is_same_file(listed.items[i], job->copy)) {
            strings_take(read, whole_path(listed.items[i]));
        }
    }
    const char *borrowed =
        is_answer ? borrowed_file(job->unit->path, read) : NULL;

    if (borrowed != NULL) {
        text_add(&job->setback->borrowed, borrowed);
    }
    strings_free(&listed);
    return ran && borrowed == NULL;
}

bool compiler_survey(struct workshop *workshop, struct unit *unit,
                     struct setback *setback)
{
    struct job job = {.workshop = workshop, .unit = unit, .setback = setback};
    bool surveyed = job_open(&job, "");

    STRINGS_ADD(&job.command, "-E", "-dI", "-w", "-MMD");
    surveyed = surveyed && job_run(&job, &unit->includes.paths);
    if (surveyed) {
        read_system_includes(&unit->includes.system, job.output);
    }
    job_close(&job);
    return surveyed;
}

/**
 * Its includes are judged again here, system headers and all: under the
 * prelude's macros they may not be those that the survey saw.
 */
static bool compile_answer(struct job *job, const char *object)
{
    struct strings read = {0};

    STRINGS_ADD(&job->command, "-c", "-MD");
    bool compiled = job_run(job, &read) &&
                    store_copy(job->output, object, &job->setback->complaints);

    strings_free(&read);
    return compiled;
}

static bool compile_books_file(struct job *job, const char *object)
{
    struct strings inputs = {0};

    STRINGS_ADD(&job->command, "-c", "-o");
    strings_add(&inputs, job->copy);
    bool compiled = make_stored(job->workshop, &job->command, object, &inputs,
                                &job->setback->complaints);

    strings_free(&inputs);
    return compiled;
}

bool compiler_compile(struct workshop *workshop, const struct unit *unit,
                      struct setback *setback)
{
    struct job job = {.workshop = workshop, .unit = unit, .setback = setback};
    char *object = cache_path(unit->key, ".o");
    bool compiled = job_open(&job, text_string(&unit->prelude)) &&
                    (unit->role == LEARNERS ? compile_answer(&job, object)
                                            : compile_books_file(&job, object));

    job_close(&job);
    free(object);
    return compiled;
}

void setback_free(struct setback *setback)
{
    text_free(&setback->complaints);
    text_free(&setback->borrowed);
}
