/* explain: what a JavaScript ordering puzzle prints, why, and what else. */
#include "explain.h"

#include "deep_stack.h"
#include "live/live.h"
#include "trace.h"

#include <errno.h>
#include <stdlib.h>

static const char usage[] =
    "Usage: explain [OPTION...] FILE\n"
    "       explain --live [--plain | --json | --html] FILE [ARG...]\n"
    "\n"
    "Runs a JavaScript ordering puzzle on the book's event loop. Shows what\n"
    "Node most likely prints, why, and every other order that it could\n"
    "print. FILE may be -, for standard input.\n"
    "\n"
    "  --plain         print only the output, and exit with its code\n"
    "  --orders        print every possible order, one a line\n"
    "  --json, --html  print every step, as data or as a page\n"
    "  --check         compare each FILE with the orders saved beside it\n"
    "  --trace         show turns, phases and queues, as the chapters do\n"
    "  --once          with --plain or --trace: one run, printed as it goes\n"
    "  --live          run any program once on your own Node, with your\n"
    "                  rights, and report what its loop did\n"
    "  --order N       explain the Nth order, and not the likeliest\n"
    "  --browser       run it in a page, and not in Node\n"
    "  --module        take it for an ES module; --commonjs is the reverse\n"
    "  --assume-files  treat any file that it reads as present\n"
    "  --stall MS      how many ms a run may lose to bad luck (default 2)\n"
    "\n"
    "Exits with 125 if it refuses the puzzle or gives up.\n";

struct command {
    struct question question;
    char **paths; /* They take the place of the arguments, and end in NULL. */
    int status;
};

static _Noreturn void misuse(const char *word, const char *problem)
{
    fprintf(stderr, "explain: %s%s%s\nTry 'explain --help'.\n", word,
            *word != '\0' ? ": " : "", problem);
    exit(REFUSED);
}

/** Whether a run is printed while it happens, and not afterwards. */
static bool is_aloud(const struct question *question)
{
    return question->mode == MODE_TRACE || question->is_once;
}

static void check_live(const struct command *command)
{
    const struct question *question = &command->question;
    const struct setting *setting = &question->setting;

    if (same_text(*command->paths, "-")) {
        misuse("--live", "it needs a file, as standard input is the program's");
    } else if (question->mode == MODE_ORDERS || question->mode > MODE_HTML ||
               question->is_once || question->order > 0 ||
               question->stall >= 0 || setting->is_module ||
               setting->is_script || setting->in_browser ||
               setting->assumes_files) {
        misuse("--live", "it goes only with --plain, --json or --html");
    }
}

static struct command parse_arguments(char **words)
{
    struct command command = {
        {.stall = -1, .setting = {.has_disk = true, .has_flags = true}},
        words,
        0};
    size_t count = 0;

    for (char *word; (word = *++words) != NULL;) {
        const char *problem = NULL;

        if (is_among(word, "--help -h")) {
            fputs(usage, stdout);
            exit(0);
        } else if (same_text(word, "--live")) {
            command.question.setting.is_live = true;
        } else if (word[0] != '-' || word[1] == '\0') {
            command.paths[count++] = word;
            while (command.question.setting.is_live && words[1] != NULL) {
                command.paths[count++] = *++words; /* They are the program's. */
            }
        } else if ((problem = take_option(&command.question, &words)) != NULL) {
            misuse(word, problem);
        }
    }
    command.paths[count] = NULL;
    if (count == 0) {
        misuse("", "name a JavaScript file, or - for standard input");
    } else if (command.question.setting.is_live) {
        check_live(&command);
    } else if (count > 1 && command.question.mode != MODE_CHECK) {
        misuse(command.paths[1], "one file at a time, please");
    } else if (command.question.order > 0 &&
               command.question.mode == MODE_ORDERS) {
        misuse("--order", "it picks one order, and --orders lists them all");
    } else if (command.question.order > 0 && is_aloud(&command.question)) {
        misuse("--order", "--trace and --once follow only the likeliest order");
    } else if (command.question.is_once &&
               command.question.mode != MODE_PLAIN &&
               command.question.mode != MODE_TRACE) {
        misuse("--once", "it goes with --plain or --trace");
    }
    return command;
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

/** The first sentence stays on the line with the place, for tools to read. */
static void complain(const struct puzzle *puzzle, struct refusal refusal)
{
    struct page page = {.file = stderr};
    int size = (int)strcspn(refusal.message, "\n");

    fflush(stdout);
    write_text(stderr,
               SAY(&page, "%s%s: %.*s\n", puzzle->name,
                   refusal.at.line > 0 ? SAY(&page, ":%d:%d", refusal.at.line,
                                             refusal.at.column)
                                       : "",
                   size, refusal.message));
    write_folded(&page, "  ",
                 refusal.message + size + (refusal.message[size] == '\n'));
    arena_free(&page.arena);
}

static void warn(const struct survey *survey, const struct run *run)
{
    struct page page = {0};

    gather_warnings(&page, survey, run);
    for (size_t i = 0; i < page.notes.count; i++) {
        complain(survey->puzzle,
                 (struct refusal){.message = SAY(&page, "note: %s",
                                                 page.notes.items[i].text)});
    }
    arena_free(&page.arena);
}

static void print_plainly(struct page *page, const struct run *run)
{
    for (size_t i = 0; i < run->prints.count; i++) {
        const struct print *print = &run->prints.items[i];

        if (print->is_error) {
            fflush(stdout);
            write_text(stderr, print->text);
        } else if (run->onlooker.report == NULL) {
            write_text(stdout, print->text);
        }
    }
    if (run->crash != NULL) {
        fflush(stdout);
        write_text(stderr, SAY(page, "%s    at %s:%d\n", run->crash,
                               run->puzzle->name, run->crash_line));
    }
}

/** Returns the file beside a puzzle that has this extension, or "". */
static const char *read_beside(struct page *page, const char *path,
                               const char *extension)
{
    struct text text = arena_text(&page->arena);
    const char *dot = strrchr(path, '.');

    text_load(&text,
              SAY(page, "%.*s.%s", dot ? (int)(dot - path) : (int)strlen(path),
                  path, extension));
    text_normalize(&text);
    return from_utf8(&page->arena, text_string(&text), text.length);
}

/** Prints one line on whether a puzzle did as recorded. Returns 0 if it did. */
static int check(struct page *page, const struct selection *selection)
{
    const struct puzzle *puzzle = selection->puzzle;
    const char *recorded = read_beside(page, puzzle->given_name, "orders");
    long code = strtol(read_beside(page, puzzle->given_name, "exit"), NULL, 10);
    const char *got = selection->refusal.message;

    if (got == NULL) {
        const struct finding *order = selection->survey->findings.items;

        got = join_lines(page, order->output, SIZE_MAX);
        if (order->result != code) {
            got = SAY(page, "%s (exit code %d, not %ld)", got, order->result,
                      code);
        } else if (*recorded != '\0' &&
                   strstr(SAY(page, "\n%s%s", recorded,
                              ends_with(recorded, "\n") ? "" : "\n"),
                          SAY(page, "\n%s\n", got))) {
            write_text(stdout, SAY(page, "ok\t%s\n", puzzle->name));
            return 0;
        }
    }
    write_text(stdout, SAY(page, "differs\t%s\t%.*s\t%.*s\n", puzzle->name,
                           (int)strcspn(got, "\n"), got,
                           (int)strcspn(recorded, "\n"), recorded));
    return 1;
}

/** Returns the exit code that the answer calls for, if nothing was refused. */
static int show(enum mode mode, const struct selection *selection)
{
    struct page page = {.file = stdout};
    struct survey *survey = selection->survey;
    int status = 0;

    if (mode == MODE_CHECK) {
        status = check(&page, selection);
    } else if (mode == MODE_JSON || mode == MODE_HTML) {
        (mode == MODE_JSON ? write_json : write_html)(&page, selection);
    } else if (selection->end > 0 && mode == MODE_REPORT) {
        write_report(&page, survey, selection->first);
    } else if (selection->end > 0) {
        const struct run *run = survey_replay(survey, selection->first);

        if (mode == MODE_PLAIN) {
            print_plainly(&page, run);
            status = run->result;
        } else if (run->result >= 0) {
            list_orders(&page, survey);
        }
        warn(survey, run);
    }
    arena_free(&page.arena);
    return status;
}

static void print_at_once(void *context, const struct core *core,
                          const struct trace_event *event)
{
    struct page *page = context;

    (void)core;
    if (event->kind == TRACE_PRINT) {
        write_text(stdout, SAY(page, "%s\n", event->text));
        fflush(stdout);
    }
}

static struct pace likeliest_pace(struct puzzle *puzzle, long stall)
{
    struct survey survey;

    survey_likeliest(&survey, puzzle, stall);
    struct pace pace = survey.findings.items[0].pace;

    survey_free(&survey);
    return pace;
}

/** What has been printed stays printed, even if a reader's loop crashes. */
static int run_aloud(struct page *page, struct puzzle *puzzle,
                     const struct question *question)
{
    struct pace pace = question->is_once
                           ? (struct pace){.is_timed = true}
                           : likeliest_pace(puzzle, question->stall);
    struct trace_printer printer = {0};
    struct run run;

    run_prepare(&run, puzzle, pace, MAX_STEPS);
    run.onlooker = question->mode == MODE_TRACE
                       ? printing_tracer(&printer)
                       : (struct tracer){print_at_once, page};
    int status = run_alone(&run);

    print_plainly(page, &run);
    if (status < 0) {
        complain(puzzle, suggest_live(page, puzzle,
                                      (struct refusal){tell_refusal(page, &run),
                                                       run.vm.refusal.at}));
    }
    run_free(&run);
    return status < 0 ? REFUSED : status;
}

static int survey_and_show(struct page *page, struct puzzle *puzzle,
                           const struct question *question)
{
    struct survey survey;
    struct selection selection = investigate(page, puzzle, question, &survey);

    selection.refusal = suggest_live(page, puzzle, selection.refusal);

    int status = show(question->mode, &selection);

    if (selection.refusal.message != NULL && question->mode != MODE_CHECK) {
        complain(puzzle, selection.refusal);
        status = REFUSED;
    }
    if (selection.survey != NULL) {
        survey_free(&survey);
    }
    return status;
}

static int answer(const struct question *question, char **words)
{
    const char *path = *words;
    static char bytes[MAX_SOURCE_BYTES + 1];
    size_t size = read_source(path, bytes);
    struct page page = {0};
    struct puzzle puzzle;

    puzzle_load(&puzzle, same_text(path, "-") ? "[stdin]" : path, bytes, size,
                question->setting);
    int status = question->setting.is_live
                     ? run_live(&puzzle, question->mode, words)
                 : is_aloud(question) && puzzle.code != NULL
                     ? run_aloud(&page, &puzzle, question)
                     : survey_and_show(&page, &puzzle, question);

    puzzle_free(&puzzle);
    arena_free(&page.arena);
    return status;
}

static void *answer_all(void *context)
{
    struct command *command = context;

    for (char **path = command->paths; *path != NULL; path++) {
        command->status |= answer(&command->question, path);
        if (fflush(stdout) != 0 || ferror(stdout)) {
            perror("explain: standard output");
            command->status = REFUSED;
        }
        if (command->question.setting.is_live) {
            break;
        }
    }
    return NULL;
}

int main(int count, char **words)
{
    struct command command = parse_arguments(words);
    int error = call_on_deep_stack(answer_all, &command);

    (void)count;
    if (error < 0) {
        fprintf(stderr, "explain: no room for its stack: %s\n",
                strerror(-error));
        return REFUSED;
    }
    return command.status;
}
