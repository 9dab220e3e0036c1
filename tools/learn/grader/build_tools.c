#include "build_tools.h"

#include "confinement.h"
#include "digest.h"
#include "lines.h"
#include "places.h"
#include "toolchain.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    TOOL_TIMEOUT_MS = 60000,
    LONGEST_CLAIM_MS = 2000,
    RETRY_MS = 5,
    MOST_OUTPUT = 4 << 20,
    COMPLAINTS_SHOWN = 14
};

/* What a system puts before a C name to make its symbol: "_" on macOS. */
#define QUOTED(text) #text
#define SPELLING(macro) QUOTED(macro)
#define SYMBOL_PREFIX SPELLING(__USER_LABEL_PREFIX__)

/** With no `readable`, it is not confined. */
static bool run(struct workshop *workshop, struct strings *command,
                const struct strings *readable, struct text *output)
{
    /* A compiler may be ccache in disguise, whose folder is out of reach. */
    const char *environment[] = {
        "LC_ALL", "C",      "LD_PRELOAD",     "",  "CCACHE_DISABLE",
        "1",      "TMPDIR", workshop->folder, NULL};
    struct child_options options = {.environment = environment,
                                    .timeout_ms = TOOL_TIMEOUT_MS,
                                    .output_limit = MOST_OUTPUT,
                                    .merge_errors = true};
    struct child tool;
    int error = readable == NULL
                    ? child_run(&tool, strings_array(command), options)
                    : child_run_confined(&tool, strings_array(command), options,
                                         workshop->folder, readable);
    bool succeeded = error == 0 && child_succeeded(&tool);

    text_add(output, text_string(&tool.output));
    if (error < 0) {
        text_printf(output, "%s: %s\n", command->items[0], strerror(-error));
    } else if (tool.end == CHILD_SIGNALLED) {
        text_printf(output, "%s: %s\n", command->items[0],
                    strsignal(tool.code));
    }
    child_free(&tool);
    strings_free(command);
    return succeeded;
}

bool run_tool(struct workshop *workshop, struct strings *command,
              struct text *output)
{
    return run(workshop, command, NULL, output);
}

bool run_confined_tool(struct workshop *workshop, struct strings *command,
                       const struct strings *readable, struct text *output)
{
    return run(workshop, command, readable, output);
}

bool list_symbols(struct workshop *workshop, const char *path,
                  struct linker_symbols *symbols)
{
    struct strings command = {0};
    struct strings lines = {0};
    struct text table = {0};

    STRINGS_ADD(&command, SYMBOL_LISTER, "-P", "-t", "x", path);
    bool listed = run_tool(workshop, &command, &table) ||
                  blame_tools(workshop, text_string(&table));

    strings_split(&lines, listed ? text_string(&table) : "", "\n");
    *symbols = (struct linker_symbols){
        .items = or_exit(calloc(lines.count + 1, sizeof *symbols->items))};
    /* Each line is a name, a space, a letter, and then numbers. */
    for (size_t i = 0; i < lines.count; i++) {
        const char *name = after_prefix(lines.items[i], SYMBOL_PREFIX);
        const char *gap = strchr(lines.items[i], ' ');

        if (name != NULL && gap != NULL && gap[1] != '\0') {
            symbols->items[symbols->count++] =
                (struct linker_symbol){format("%.*s", (int)(gap - name), name),
                                       gap[1], strtoull(gap + 2, NULL, 16)};
        }
    }
    strings_free(&lines);
    text_free(&table);
    return listed;
}

void linker_symbols_free(struct linker_symbols *symbols)
{
    for (size_t i = 0; i < symbols->count; i++) {
        free(symbols->items[i].name);
    }
    free(symbols->items);
}

static int store_warnings(const char *path, const struct text *warnings)
{
    char *log = format("%s.log", path);
    int error = warnings->length > 0 ? text_save(warnings, log) : 0;

    free(log);
    return error;
}

bool store_copy(const char *made, const char *path, struct text *output)
{
    int error = store_warnings(path, output);

    error = error < 0 || exists(path) ? error : save_copy(made, path);
    if (error < 0) {
        text_printf(output, "%s: %s\n", path, strerror(-error));
    }
    return error == 0;
}

/** One that another grader stored meanwhile stays: a linker may be reading it.
 */
static bool store(const char *partial, const char *path)
{
    return link(partial, path) == 0 || errno == EEXIST ||
           rename(partial, path) == 0;
}

/**
 * Graders that run side by side often need the same file, so each locks a byte
 * that stands for it. That only saves work, so none waits for long. Returns a
 * descriptor, whose closing ends the claim, or -1.
 */
static int claim(const char *path)
{
    char *locks = cache_path(0, ".locks");
    int fd = open(locks, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    struct flock byte = {
        .l_type = F_WRLCK,
        .l_whence = SEEK_SET,
        .l_start = (off_t)(digest_string(EMPTY_DIGEST, path) % INT32_MAX),
        .l_len = 1};

    for (int ms = 0; ms < LONGEST_CLAIM_MS && fcntl(fd, F_SETLK, &byte) != 0 &&
                     (errno == EAGAIN || errno == EACCES);
         ms += RETRY_MS) {
        poll(NULL, 0, RETRY_MS);
    }
    free(locks);
    return fd;
}

static bool make(struct workshop *workshop, struct strings *command,
                 const char *path, const struct strings *inputs,
                 struct text *output)
{
    char *partial = format("%s.%ld.tmp", path, (long)getpid());

    strings_add(command, partial);
    strings_add_all(command, strings_array(inputs));
    bool made = run_tool(workshop, command, output) &&
                store_warnings(path, output) == 0 && store(partial, path);

    unlink(partial);
    free(partial);
    return made;
}

bool make_stored(struct workshop *workshop, struct strings *command,
                 const char *path, const struct strings *inputs,
                 struct text *output)
{
    int lock = claim(path);
    bool made = exists(path) || make(workshop, command, path, inputs, output);

    if (lock >= 0) {
        close(lock);
    }
    return made;
}

bool blames_machine(const char *complaints, const char *source)
{
    const int errors[] = {ENOSPC, EDQUOT, ENOMEM, EFBIG, EMFILE, EACCES, EROFS};
    const char *signs[] = {"out of memory", "memory exhausted", "Killed",
                           "size limit exceeded", "internal compiler error"};
    bool found = false;

    for (size_t i = 0; i < sizeof errors / sizeof *errors; i++) {
        const char *sign = strerror(errors[i]);

        found |= strstr(complaints, sign) && !strstr(source, sign);
    }
    for (size_t i = 0; i < sizeof signs / sizeof *signs; i++) {
        found |= strstr(complaints, signs[i]) && !strstr(source, signs[i]);
    }
    return found;
}

bool blame_learner(struct workshop *workshop, const char *complaints)
{
    struct verdict *verdict = workshop->verdict;

    text_add(&verdict->summary, "it does not compile");
    verdict_quote(verdict, "Compiler", complaints, COMPLAINTS_SHOWN);
    /* The chapters use MUST() freely, but few exercises include its header. */
    if (strstr(complaints, "function 'MUST'") != NULL) {
        verdict_say(verdict, "Note",
                    "MUST() comes from demo.h. Add #include \"demo.h\", or "
                    "return the error to your caller: MUST() ends the program, "
                    "which is wrong if the task asks for the error.");
    }
    return false;
}

bool blame_tools(struct workshop *workshop, const char *complaints)
{
    verdict_abstain(workshop->verdict,
                    "the build tools failed, and not because of your file");
    verdict_quote(workshop->verdict, "Compiler", complaints, COMPLAINTS_SHOWN);
    return false;
}

bool blame_book(struct workshop *workshop, const char *path,
                const char *complaints)
{
    verdict_abstain(workshop->verdict,
                    "the book's own %s does not compile. If you have changed "
                    "it, or a header that it uses, put that back. After a "
                    "`git pull`, run `cmake --workflow --preset start`",
                    file_name(path));
    verdict_quote(workshop->verdict, "Compiler", complaints, COMPLAINTS_SHOWN);
    return false;
}
