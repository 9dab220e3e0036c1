/* explain: what a JavaScript ordering puzzle prints, why, and what else. */
#include "report/report.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/time.h>

enum {
    REFUSED = 125,
    MAX_STALL = 1000
};

static const char usage[] =
    "Usage: explain [--plain | --orders] [--stall MS] FILE\n"
    "\n"
    "Runs a JavaScript ordering puzzle on the book's event loop. Shows what "
    "it\n"
    "prints, why, and every other order that it could print. FILE may be -, "
    "for\n"
    "standard input.\n"
    "\n"
    "  --plain     print only what Node would, and exit with the puzzle's "
    "code\n"
    "  --orders    print every possible order, one a line\n"
    "  --stall MS  how many ms one run may lose to bad luck (default 2)\n"
    "\n"
    "Exits with 125 if it refuses the puzzle or gives up.\n";

enum mode {
    REPORT,
    PLAIN,
    ORDERS
};

struct request {
    enum mode mode;
    long stall; /* -1 leaves the explorer's own. */
    const char *path;
};

static _Noreturn void misuse(const char *problem, const char *word)
{
    fprintf(stderr, "explain: %s%s\nTry 'explain --help'.\n", problem, word);
    exit(REFUSED);
}

static long parse_stall(const char *text)
{
    char *end;
    long ms = strtol(text, &end, 10);

    if (end == text || *end != '\0' || ms < 0 || ms > MAX_STALL) {
        misuse("--stall needs a whole number of ms, from 0 to 1000", "");
    }
    return ms;
}

static struct request parse_arguments(char **words)
{
    struct request request = {.stall = -1};

    for (const char *word; (word = *++words) != NULL;) {
        if (is_among(word, "--help -h")) {
            fputs(usage, stdout);
            exit(0);
        } else if (is_among(word, "--plain --orders")) {
            if (request.mode != REPORT) {
                misuse("give only one of --plain and --orders", "");
            }
            request.mode = same_text(word, "--plain") ? PLAIN : ORDERS;
        } else if (same_text(word, "--stall")) {
            request.stall = parse_stall(words[1] != NULL ? *++words : "");
        } else if (has_prefix(word, "--stall=")) {
            request.stall = parse_stall(word + strlen("--stall="));
        } else if (word[0] == '-' && word[1] != '\0') {
            misuse("unknown option ", word);
        } else if (request.path != NULL) {
            misuse("one file at a time, please: ", word);
        } else {
            request.path = word;
        }
    }
    if (request.path == NULL) {
        misuse("name a JavaScript file, or - for standard input", "");
    }
    return request;
}

/** Reads one byte more than the limit at most, so that a flood ends too. */
static size_t read_source(const char *path, char bytes[MAX_SOURCE_BYTES + 1])
{
    FILE *file = same_text(path, "-") ? stdin : fopen(path, "rb");
    size_t size = file ? fread(bytes, 1, MAX_SOURCE_BYTES + 1, file) : 0;

    if (file == NULL || ferror(file)) {
        fprintf(stderr, "explain: %s: %s\n", path, strerror(errno));
        exit(REFUSED);
    }
    fclose(file);
    return size;
}

/* One puzzle a process, and a signal handler has to reach it. */
static struct puzzle puzzle;

static void on_time_up(int signal_number)
{
    (void)signal_number;
    puzzle.allowance.is_late = true;
}

/** Steps are counted, but some are slow. This is the net under them. */
static void limit_processor_time(void)
{
    struct sigaction action = {.sa_handler = on_time_up,
                               .sa_flags = SA_RESTART};
    long ms = (long)MAX_MILLISECONDS * SLOWDOWN;
    struct itimerval timer = {.it_value = {ms / 1000, ms % 1000 * 1000}};

    sigaction(SIGPROF, &action, NULL);
    setitimer(ITIMER_PROF, &timer, NULL);
}

static void write_place(struct position at)
{
    fflush(stdout);
    write_text(stderr, puzzle.name);
    if (at.line > 0) {
        fprintf(stderr, ":%d:%d", at.line, at.column);
    }
    fputs(": ", stderr);
}

/** The first sentence stays on the line with the place, for tools to read. */
static int complain(struct position at, const char *message)
{
    struct page page = {.file = stderr};
    const char *rest = strchr(message, '\n');

    write_place(at);
    write_text(stderr,
               SAY(&page, "%.*s\n", (int)strcspn(message, "\n"), message));
    for (; rest != NULL; rest = strchr(rest + 1, '\n')) {
        write_folded(
            &page, "  ",
            arena_copy(&page.arena, rest + 1, strcspn(rest + 1, "\n")));
    }
    arena_free(&page.arena);
    return REFUSED;
}

static int complain_of_run(const struct run *run, int error)
{
    struct page page = {0};

    complain(run->vm.refusal.at,
             error == -ECANCELED ? tell_refusal(&page, run) : strerror(-error));
    arena_free(&page.arena);
    return REFUSED;
}

static void warn_of_missing_file(const struct run *run)
{
    if (run->missing_file != NULL) {
        write_place((struct position){0});
        fputs("note: only the puzzle is on the simulated disk, not '", stderr);
        write_text(stderr, run->missing_file);
        fputs("'\n", stderr);
    }
}

static void print_plainly(const struct run *run)
{
    for (size_t i = 0; i < run->prints.count; i++) {
        const struct print *print = &run->prints.items[i];

        if (print->is_error) {
            fflush(stdout);
        }
        write_text(print->is_error ? stderr : stdout, print->text);
    }
    if (run->crash != NULL) {
        fflush(stdout);
        write_text(stderr, run->crash);
    }
}

/** Runs the schedule in which nothing is late. Returns as run_on() does. */
static int show_first_run(enum mode mode, struct page *page, bool *is_certain)
{
    struct run run = {0};
    int result = run_plainly(&run, &puzzle);

    if (mode == PLAIN) {
        print_plainly(&run);
    } else if (mode == REPORT && run.puzzle != NULL) {
        report_run(page, &run);
    }
    warn_of_missing_file(&run);
    if (result < 0) {
        complain_of_run(&run, result);
    }
    *is_certain = has_one_list(&run);
    run_free(&run);
    return result;
}

/* Each run is freed when the next begins, so that the last can be asked why. */
static int run_schedule(struct runtime *runtime, void *run)
{
    run_free(run);
    return run_on(run, &puzzle, runtime);
}

static int complain_of_search(const struct explorer *explorer,
                              const struct run *run, int error)
{
    struct page page = {0};

    if (error == 0 || run->vm.is_exhausted) {
        const char *limit =
            error == 0 ? SAY(&page, "the limit of %d schedules", MAX_SCHEDULES)
                       : run->vm.refusal.message;

        complain((struct position){0},
                 SAY(&page,
                     "gave up the search at %s\nThere may be more orders than "
                     "those found in %zu schedule%s. A smaller --stall needs "
                     "fewer, and --plain needs one.",
                     limit, explorer->schedules_run,
                     explorer->schedules_run == 1 ? "" : "s"));
    } else {
        complain_of_run(run, error);
    }
    arena_free(&page.arena);
    return REFUSED;
}

static int search(struct explorer *explorer, bool is_certain)
{
    unsigned budget = explorer->stall_budget;

    if (is_certain) {
        explorer->stall_budget = explorer->first_print = 0;
    }
    int error = explorer_run(explorer);

    explorer->stall_budget = budget;
    return error;
}

static int show_orders(const struct request *request, struct page *page,
                       bool is_certain)
{
    struct run run = {0};
    struct explorer explorer;

    explorer_init(&explorer, (struct program){run_schedule, NULL, &run});
    explorer.most_schedules = MAX_SCHEDULES;
    if (request->stall >= 0) {
        explorer.stall_budget = (unsigned)request->stall;
    }
    int error = search(&explorer, is_certain);
    bool is_complete = error == 0 && !explorer.capped;

    if (request->mode == ORDERS) {
        list_orders(page, &explorer);
    } else {
        report_orders(page, &explorer, is_complete);
        report_reading(page);
    }
    int status = is_complete ? 0 : complain_of_search(&explorer, &run, error);

    explorer_destroy(&explorer);
    run_free(&run);
    return status;
}

static int answer(const struct request *request)
{
    struct page page = {.file = stdout};
    bool is_certain;
    int status = show_first_run(request->mode, &page, &is_certain);

    if (status < 0) {
        status = REFUSED;
    } else if (request->mode != PLAIN) {
        status = show_orders(request, &page, is_certain);
    }
    arena_free(&page.arena);
    return status;
}

int main(int count, char **words)
{
    static char bytes[MAX_SOURCE_BYTES + 1];
    struct request request = parse_arguments(words);
    size_t size = read_source(request.path, bytes);
    const char *name = same_text(request.path, "-") ? "[stdin]" : request.path;

    (void)count;
    limit_processor_time();

    int status = puzzle_load(&puzzle, name, bytes, size)
                     ? answer(&request)
                     : complain(puzzle.refusal.at, puzzle.refusal.message);

    puzzle_free(&puzzle);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        perror("explain: standard output");
        return REFUSED;
    }
    return status;
}
