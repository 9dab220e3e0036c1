/* What the table cannot show: what never ran, and what else could differ. */
#include "report/report.h"

enum {
    MOST_UNRUN = 8
};

#define NOTE(page, line, ...)                                                  \
    APPEND(&(page)->arena, &(page)->notes,                                     \
           ((struct note){(line), SAY((page), __VA_ARGS__)}))

static void note_ending(struct page *page, const struct run *run)
{
    if (run->crash != NULL) {
        NOTE(page, run->crash_line,
             "%sNothing dealt with that %s, from line %d, so the process ends "
             "with code %d %s.",
             run->crash,
             !run->is_rejection               ? "throw"
             : run->puzzle->setting.is_module ? "error"
                                              : "rejection",
             run->crash_line, run->result, cite(page, 12));
    } else if (run->result != 0) {
        NOTE(page, run->exit_line, "The process ends with code %d%s %s.",
             run->result,
             run->has_exit_code ? "" : ", as its top-level await never settled",
             cite(page, 12));
    }
}

/** Returns why a callback never ran, or NULL if that is no news. */
static const char *why_unrun(struct page *page, const struct run *run,
                             const struct cause *cause)
{
    bool is_cut_short = run->crash != NULL || run->exit_line > 0;
    bool is_reaction =
        cause->source == FROM_THEN || cause->source == FROM_AWAIT;

    if (cause->fate == RAN || cause->beats > 0 ||
        cause->source > FROM_BEFORE_EXIT || cause->source == FROM_THENABLE ||
        (cause->is_own && is_reaction)) {
        return NULL;
    }
    if (cause->fate == CLEARED) {
        return SAY(page, "line %d cleared it", cause->cleared_at);
    }
    if (cause->fate == SKIPPED) {
        return cause->detail != NULL
                   ? SAY(page, "its promise %s, so the outcome passed it by %s",
                         cause->detail, cite(page, 9))
                   : SAY(page,
                         "%s was given no function, so the outcome passed "
                         "straight on %s",
                         cause->call, cite(page, 9));
    }
    if (is_cut_short) {
        return run->crash != NULL
                   ? "the uncaught error ended the process first"
                   : SAY(page, "process.exit, at line %d, came first %s",
                         run->exit_line, cite(page, 12));
    }
    if (is_reaction && cause->fate == ASKED) {
        return SAY(page,
                   "its promise never settled, and a pending promise does not "
                   "keep the loop alive %s",
                   cite(page, cause->source == FROM_AWAIT ? 10 : 9));
    }
    if (cause->is_unreferenced) {
        return SAY(
            page, "it is unreferenced, and nothing else kept the loop alive %s",
            cite(page, 11));
    }
    return cause->source == FROM_BEFORE_EXIT
               ? NULL
               : SAY(page, "the process was already ending %s", cite(page, 12));
}

/** Of several from one line with one fate, it names only the first. */
static void note_unrun(struct page *page, const struct run *run)
{
    struct causes causes = {0};
    size_t first = page->notes.count;

    for (struct cause *cause = run->vm.causes; cause; cause = cause->older) {
        APPEND(&page->arena, &causes, cause);
    }
    while (causes.count > 0 && page->notes.count < first + MOST_UNRUN) {
        const struct cause *cause = causes.items[--causes.count];
        const char *why = why_unrun(page, run, cause);

        if (why == NULL) {
            continue;
        }
        NOTE(page, cause->at.line, "%s never %s: %s.",
             capital(page, name_callback(page, cause)),
             cause->source == FROM_AWAIT ? "resumed" : "ran", why);

        const struct note *notes = page->notes.items;
        size_t twin = first;

        while (
            !same_text(notes[twin].text, notes[page->notes.count - 1].text)) {
            twin++;
        }
        page->notes.count -= twin < page->notes.count - 1;
    }
}

/** Returns the likeliest output in another setting, or NULL if it has none. */
static const char *output_with(struct page *page, const struct survey *survey,
                               struct setting setting)
{
    struct puzzle *own = survey->puzzle;
    const char *output = NULL;
    struct puzzle puzzle;
    struct survey other;

    if (puzzle_load(&puzzle, own->given_name, own->bytes, own->size, setting)) {
        if (survey_likeliest(&other, &puzzle, survey->explorer.stall_budget) &&
            other.first.vm.missing_name == NULL) {
            output = SAY(page, "%s", other.findings.items[0].output);
        }
        survey_free(&other);
    }
    for (size_t i = 0; i < puzzle.read.count; i++) {
        note_reading(own, puzzle.read.items[i]);
    }
    puzzle_free(&puzzle);
    return output;
}

/** Sends the reader to the other host only if the puzzle runs there. */
static const char *suggest_host(struct page *page, const struct survey *survey)
{
    struct setting setting = survey->puzzle->setting;

    setting.in_browser = !setting.in_browser;
    if (output_with(page, survey, setting) == NULL) {
        return "";
    }
    if (setting.in_browser) {
        return setting.has_flags ? ". Try --browser" : ". Try the browser mode";
    }
    return setting.has_flags ? ". Try it without --browser"
                             : ". Try the CommonJS mode";
}

static const char *hint_for(struct page *page, const struct survey *survey,
                            const char *name)
{
    const struct setting *setting = &survey->puzzle->setting;
    const char *module =
        is_among(name,
                 "fs path util crypto events url timers assert http net os")
            ? name
        : is_among(name, "readFile readFileSync stat statSync") ? "fs"
        : is_among(name, "promisify callbackify")               ? "util"
        : is_among(name, "pbkdf2 pbkdf2Sync")                   ? "crypto"
        : is_among(name, "EventEmitter")                        ? "events"
                                                                : NULL;

    if (is_among(name, "string number boolean unknown any")) {
        return "seems to be a type, and TypeScript is not supported. "
               "explain --live FILE.ts runs it on your own Node";
    }
    if (setting->in_browser) {
        return is_among(name, "process require setImmediate clearImmediate "
                              "global __filename __dirname")
                   ? SAY(page, "is Node's, and no page has it%s",
                         suggest_host(page, survey))
                   : NULL;
    }
    if (module != NULL) {
        const char *pattern = module == name ? name : SAY(page, "{ %s }", name);

        return setting->is_module
                   ? SAY(page, "needs importing: import %s from '%s'", pattern,
                         module)
                   : SAY(page, "needs a require: const %s = require('%s')",
                         pattern, module);
    }
    if (setting->is_module &&
        is_among(name, "require module exports __filename __dirname")) {
        return "belongs to CommonJS, and this is an ES module. Use import, or "
               "import.meta";
    }
    if (same_text(name, "MessageChannel")) {
        return SAY(page, "is in Node too, but here only a page has it%s",
                   suggest_host(page, survey));
    }
    return is_among(name, "window self document alert requestAnimationFrame "
                          "cancelAnimationFrame "
                          "requestIdleCallback MutationObserver "
                          "postMessage "
                          "addEventListener location XMLHttpRequest")
               ? SAY(page, "is a browser's global, which Node lacks%s",
                     suggest_host(page, survey))
               : NULL;
}

/** The name is one that was not defined, or else that a refusal begins with. */
static void note_hint(struct page *page, const struct survey *survey,
                      const struct run *run)
{
    const struct refusal *refusal = &run->vm.refusal;
    const char *name = refusal->message == NULL
                           ? run->vm.missing_name
                           : arena_copy(&page->arena, refusal->message,
                                        strcspn(refusal->message, " "));
    int line =
        refusal->message == NULL ? run->vm.missing_line : refusal->at.line;
    const char *hint = name ? hint_for(page, survey, name) : NULL;

    if (hint != NULL) {
        NOTE(page, line, "Hint: %s, at line %d, %s.", name, line, hint);
    }
}

static bool is_known_order(const struct survey *survey, const char *output)
{
    size_t i = 0;

    while (i < survey->findings.count &&
           !same_text(survey->findings.items[i].output, output)) {
        i++;
    }
    return i < survey->findings.count;
}

static void note_missing_file(struct page *page, const struct survey *survey,
                              const struct run *run)
{
    struct setting setting = survey->puzzle->setting;
    const char *usual = survey->findings.items[0].output;

    setting.assumes_files = true;

    const char *output = output_with(page, survey, setting);

    NOTE(page, run->missing_file_line,
         "Only the puzzle%s on the simulated disk, not '%s', which line %d "
         "asks for. "
         "A read of a missing file fails at its first job, three turns sooner "
         "than a whole read ends %s. "
         "%s%s",
         setting.has_disk ? " and the files near it are" : " is",
         run->missing_file, run->missing_file_line, cite(page, 8),
         setting.has_flags ? "With --assume-files it counts as present"
                           : "In Node it may be present",
         output == NULL             ? "."
         : same_text(output, usual) ? ", and the order is the same."
                                    : SAY(page, ", and the order becomes: %s",
                                          abridge(page, output, usual)));
}

void gather_warnings(struct page *page, const struct survey *survey,
                     const struct run *run)
{
    note_hint(page, survey, run);
    if (run->missing_file != NULL) {
        note_missing_file(page, survey, run);
    }
    for (const struct disk_file *file = run->puzzle->files; file;
         file = file->older) {
        if (file->is_elsewhere) {
            NOTE(page, 0,
                 "'%s' was read from beside the puzzle. Node finds it only if "
                 "it is run from there.",
                 file->path);
        }
    }
    if (survey->depends_on_dice) {
        NOTE(page, run->vm.dice_line,
             "Warning: the order depends on Math.random, at line %d. Here it "
             "has a fixed seed; in Node it does not.",
             run->vm.dice_line);
    }
}

static void note_other_kind(struct page *page, const struct survey *survey)
{
    struct setting setting = survey->puzzle->setting;

    setting.is_script = setting.is_module;
    setting.is_module = !setting.is_script;

    /* A puzzle that is costly to run is not run again for this. */
    const char *output =
        setting.in_browser ||
                MAX_STEPS - survey->first.vm.steps_left > MAX_STEPS / 10
            ? NULL
            : output_with(page, survey, setting);

    if (output != NULL && !is_known_order(survey, output) &&
        !survey->first.vm.has_read_clock) {
        NOTE(page, 0,
             "As %s, the same text prints: %s\nA module is strict, and its top "
             "level runs as a microtask, "
             "so its promise callbacks come before its ticks %s.",
             setting.is_module ? "an ES module (.mjs)" : "CommonJS (.cjs)",
             abridge(page, output, survey->findings.items[0].output),
             cite(page, 12));
    }
}

/** Returns what an older Node would do differently with two prints in a row. */
static const char *older_rule(const struct run *run, const struct moment *early,
                              const struct moment *late)
{
    enum source task = early->task->source;
    enum source next = late->task->source;

    if (is_drained(early->cause->source) && early->task != late->task &&
        early->turn == late->turn && task == next &&
        (task == FROM_IMMEDIATE ||
         (task == FROM_TIMEOUT && early->task->delay == late->task->delay))) {
        return "Node 10 ran a whole list of timeouts or immediates before any "
               "of their ticks and microtasks";
    }
    if (early->cause->source == FROM_AWAIT && !early->cause->is_own &&
        early->cause->detail != NULL &&
        same_text(early->cause->detail, "a promise") &&
        early->task == late->task && late->cause->source == FROM_THEN &&
        late->round >= early->round && late->round <= early->round + 1) {
        return "before Node 12, to await a promise took two more rounds";
    }
    if (run->puzzle->setting.is_module && task == FROM_TIMEOUT &&
        next == FROM_IMMEDIATE && late->task->parent->source == FROM_MODULE) {
        return "Node 20 started a module inside the loop, so its immediates "
               "beat its timeouts";
    }
    return NULL;
}

static void note_versions(struct page *page, const struct run *run)
{
    const struct print *prints = run->prints.items;
    const char *rule =
        run->is_rejection && !run->puzzle->setting.is_module
            ? "Node 14 only warned of an unhandled rejection, and carried on"
            : NULL;

    for (size_t i = 1; i < run->prints.count && rule == NULL; i++) {
        rule = older_rule(run, &prints[i - 1].moment, &prints[i].moment);
    }
    if (rule != NULL && !run->puzzle->setting.in_browser) {
        NOTE(page, 0, "An older answer may differ: %s %s.", rule,
             cite(page, APPENDIX_C));
    }
}

static void note_guesses(struct page *page, const struct survey *survey,
                         const struct run *run)
{
    const struct costs *costs = &survey->first.vm.costs;

    if (run->vm.has_read_clock) {
        NOTE(page, 0,
             "The puzzle reads the clock, which is simulated. Any time that it "
             "prints will differ a little in a real run.");
    }
    if (run->vm.dice_line > 0 && !survey->depends_on_dice) {
        NOTE(page, run->vm.dice_line,
             "Math.random, at line %d, has a fixed seed here.",
             run->vm.dice_line);
    }
    if (costs->bill_count > 0 && survey->decider.ms == 0 &&
        survey->far_fetched.bill.expense < LOADING) {
        NOTE(page, costs->bills[0].line,
             "Line %d works for long enough to move the clock. How far is a "
             "guess, "
             "but the order holds if it is several times faster or slower.",
             costs->bills[0].line);
    }
}

const char *tell_files(struct page *page, const struct puzzle *puzzle)
{
    struct text text = arena_text(&page->arena);

    for (size_t i = 0; i < puzzle->read.count; i++) {
        text_printf(
            &text, "%s'%s'%s",
            i == 0 ? "Files that were read, and may show in the output: "
                   : ", ",
            puzzle->read.items[i], i + 1 == puzzle->read.count ? "." : "");
    }
    return text_string(&text);
}

static void note_context(struct page *page, const struct run *run)
{
    if (run->has_storage) {
        NOTE(page, 0,
             "A callback sees what AsyncLocalStorage held when Node was asked "
             "for it. An emitter or a queue of your own saves nothing, so "
             "there it sees its caller's store, unless it was bound %s.",
             cite(page, 19));
    }
}

void gather_notes(struct page *page, const struct survey *survey,
                  const struct run *run)
{
    memset(&page->notes, 0, sizeof page->notes);
    if (run->result >= 0) {
        note_ending(page, run);
    }
    gather_warnings(page, survey, run);
    if (run->result >= 0) {
        note_unrun(page, run);
        note_context(page, run);
        note_other_kind(page, survey);
        note_versions(page, run);
        note_guesses(page, survey, run);
    }
}
