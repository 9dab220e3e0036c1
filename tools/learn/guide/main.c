#include "commands.h"
#include "show.h"
#include "terminal.h"
#include "update.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// clang-format off
static const char usage[] =
    "usage: learn [COMMAND [NAME]]\n"
    "\n"
    "  learn                 your progress, and the next unsolved exercise\n"
    "  learn start           the book's first puzzle, and where to begin\n"
    "  learn list            every exercise, and whether it is solved\n"
    "  learn show [NAME]     an exercise's task\n"
    "  learn check [NAME]    grade it; exits 0 only on a pass\n"
    "  learn watch [NAME]    grade it at every save (h hint, n next, q quit)\n"
    "  learn hint [NAME]     one more hint each time\n"
    "  learn run NAME        run its example on your file (--trace: show each turn)\n"
    "  learn debug NAME      start gdb or lldb at the check that fails\n"
    "  learn solution NAME   the solution, with its reasoning\n"
    "  learn reset NAME      start it afresh, keeping a backup (--yes: don't ask)\n"
    "  learn steps WHICH     only: just the build steps; skip: all else; on: both;\n"
    "                        js: just the exercises that need no C\n"
    "  learn drill           endless puzzles (--topic NAME, --level 1|2|3; or one,\n"
    "                        by --seed N, with --show or --answer TEXT)\n"
    "\n"
    "  learn loop            your score, and which pieces are yours\n"
    "  learn node FILE       run JavaScript on your loop (--trace: show each turn;\n"
    "                        --with STEP: use that step's file, even if it fails)\n"
    "  learn node --real FILE [ARG...]   the same, with real Node on your loop\n"
    "  learn serve NAME [ARG...]   run your server, 14-5 or 17-5, on your loop\n"
    "  learn export DIR      write your loop to a new folder, to keep\n"
    "\n"
    "  learn update          bring in a newer book, and keep your work\n"
    "  learn grade --csv [--chapter 1-6] [--trust] DIR...   grade a class\n"
    "\n"
    "NAME is the start of a folder's name in exercises/, such as 04-1. Without\n"
    "one, the next unsolved exercise from where you last worked is meant.\n";
// clang-format on

/** What may follow a command's word. */
enum operands {
    NOTHING,
    MAYBE_A_NAME,
    A_NAME,
    A_WORD,
    WORDS
};

struct command {
    const char *word;
    int (*run)(const struct request *request);
    enum operands operands;
    const char *needs; /* What must follow, if anything must. */
    const char *flags; /* NULL if any are passed on, among the operands. */
};

static const char a_name[] = "an exercise's name must follow";

/* The first is the default. */
static const struct command commands[] = {
    {"show", run_show, MAYBE_A_NAME, NULL, ""},
    {"start", run_start, NOTHING, NULL, ""},
    {"list", run_list, NOTHING, NULL, ""},
    {"check", run_check, MAYBE_A_NAME, NULL, ""},
    {"watch", run_watch, MAYBE_A_NAME, NULL, ""},
    {"hint", run_hint, MAYBE_A_NAME, NULL, ""},
    {"run", run_example, A_NAME, a_name, "--trace"},
    {"debug", run_debug, A_NAME, a_name, ""},
    {"solution", run_solution, A_NAME, a_name, ""},
    {"reset", run_reset, A_NAME, a_name, ""},
    {"steps", run_steps, A_WORD, "only, skip, on or js must follow", ""},
    {"drill", run_drill, WORDS, NULL, NULL},
    {"loop", run_loop, NOTHING, NULL, ""},
    {"node", run_node, WORDS, "a JavaScript file must follow", NULL},
    {"serve", run_serve, WORDS, a_name, NULL},
    {"export", run_export, A_WORD, "a new folder's name must follow", ""},
    {"update", run_update, NOTHING, NULL, ""},
    {"grade", run_grade, WORDS, "the learners' folders must follow",
     "--csv --chapter --trust"},
    {0}};

static _Noreturn void misused(const char *problem, const char *word)
{
    fprintf(stderr, "learn: %s '%s'\n\n%s", problem, word, usage);
    exit(EXIT_MISUSED);
}

/** Returns the command, and leaves `*word` at the word that names it. */
static const struct command *find_command(char ***word)
{
    const struct command *command = commands;

    while (**word != NULL && ***word == '-') {
        ++*word;
    }
    while (**word != NULL && strcmp(command->word, **word) != 0) {
        if ((++command)->word == NULL) {
            misused("there is no command", **word);
        }
    }
    return command;
}

/** Returns how many words the flag took. */
static int read_flag(struct request *request, const struct command *command,
                     char **words)
{
    if (is_among(*words, "--yes -y")) {
        strings_add(&request->flags, "--yes");
        return 1;
    }
    if (!is_among(*words, command->flags)) {
        misused("there is no flag", *words);
    }
    if (strcmp(*words, "--chapter") != 0) {
        strings_add(&request->flags, *words);
        return 1;
    }
    if (words[1] == NULL || *words[1] == '\0') {
        misused("a number must follow", *words);
    }
    text_printf(&request->chapters, "%s%s",
                request->chapters.length > 0 ? "," : "", words[1]);
    return 2;
}

static void check_operands(const struct command *command,
                           const struct strings *operands)
{
    if (operands->count == 0 && command->needs != NULL) {
        misused(command->needs, command->word);
    }
    if (operands->count > 0 && command->operands == NOTHING) {
        misused("nothing may follow", command->word);
    }
    if (operands->count > 1 && command->operands != WORDS) {
        misused("one at a time; unexpected", operands->items[1]);
    }
}

static const struct command *parse(struct request *request, char **words)
{
    char **own_word = words;
    const struct command *command = find_command(&own_word);
    bool takes_flags = command->flags != NULL;

    while (*words != NULL) {
        if (takes_flags && strcmp(*words, "--") == 0) {
            takes_flags = false;
        } else if (takes_flags && **words == '-') {
            words += read_flag(request, command, words) - 1;
        } else if (words != own_word) {
            strings_add(&request->operands, *words);
        }
        words++;
    }
    check_operands(command, &request->operands);
    return command;
}

/** What follows `--real` and a file is for the learner's program to read. */
static bool asks_for_help(char **words)
{
    while (*words != NULL && !is_among(*words, "--help -h help")) {
        if (strcmp(*words++, "--real") == 0) {
            return *words != NULL && is_among(*words, "--help -h");
        }
    }
    return *words != NULL;
}

static int obey(const struct command *command, struct request *request)
{
    bool takes_name =
        command->operands == MAYBE_A_NAME || command->operands == A_NAME;

    if (command->run != run_update && is_half_updated()) {
        return EXIT_NOT_GRADED;
    }
    if (takes_name && request->operands.count > 0) {
        request->exercise =
            catalog_find(request->catalog, request->operands.items[0]);
        if (request->exercise == NULL) {
            return EXIT_MISUSED;
        }
    }
    return command->run(request);
}

int main(int argc, char **argv)
{
    const char *program = argc > 0 ? *argv++ : "learn";
    struct catalog catalog;
    struct request request = {.catalog = &catalog};

    if (asks_for_help(argv)) {
        fputs(usage, stdout);
        return 0;
    }
    const struct command *command = parse(&request, argv);

    setvbuf(stdout, NULL, _IOLBF, 0);
    enter_root(program);
    show_init(program);
    catch_interrupts();
    catalog_open(&catalog, BOOKS_KEYS);
    int code = obey(command, &request);

    catalog_close(&catalog);
    strings_free(&request.operands);
    strings_free(&request.flags);
    text_free(&request.chapters);
    return code;
}
