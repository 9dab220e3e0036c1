#include "fixture.h"

#include "edits.h"
#include "lines.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char learn_program[] = BUILD_FOLDER "/bin/learn";
const char author_program[] = BUILD_FOLDER "/bin/author";
struct text printed;

static char root[] = BUILD_FOLDER "/learn test XXXXXX";

void check(bool holds, const char *what, const char *file, int line)
{
    if (!holds) {
        fprintf(stderr, "%s\n%s:%d: failed: %s\n", text_string(&printed), file,
                line, what);
        _Exit(1);
    }
}

int run(const char *const argv[])
{
    struct child child;

    CHECK(child_run(&child, argv,
                    (struct child_options){.directory = BUILD_FOLDER "/bin",
                                           .merge_errors = true}) == 0);
    text_free(&printed);
    printed = child.output;
    CHECK(child.end == CHILD_EXITED);
    return child.code;
}

int run_script(const char *script, const char *const arguments[])
{
    char *whole = format("cd \"$LOOPBOOK_ROOT\" || exit; %s", script);
    struct strings argv = {0};

    STRINGS_ADD(&argv, "sh", "-c", whole, "sh");
    strings_add_all(&argv, arguments);
    int code = run(strings_array(&argv));

    strings_free(&argv);
    free(whole);
    return code;
}

/** The real learner's files may be in any state, so they are not copied. */
void add_exercise(const char *original, const char *name)
{
    static const char script[] =
        "mkdir -p exercises/$3 solutions/$3 &&"
        "cp \"$1\"/solutions/$2/* solutions/$3 &&"
        "for file in \"$1\"/exercises/$2/*; do case $file in"
        "  */exercise.c* | */exercise.js* | */answer.txt*) ;;"
        "  *) cp -R \"$file\" exercises/$3 ;;"
        "esac; done";

    CHECK(SHELL(script, PROJECT_FOLDER, original, name) == 0);
    CHECK(AUTHOR("write", name) == 0);
}

static void save_in(const char *side, const char *name, const char *file,
                    const char *contents)
{
    char *path = format("%s/%s/%s", side, name, file);

    save(path, contents);
    free(path);
}

void add_step(const char *name, const char *file)
{
    char *readme = format("# A step\n\n- Kind: build\n- File: `%s`\n"
                          "- Difficulty: hard\n- Time: 25 minutes\n"
                          "- Read: [the book](../../book.md)\n",
                          file);

    CHECK(SHELL("mkdir -p exercises/$1 solutions/$1", name) == 0);
    save_in("exercises", name, "README.md", readme);
    save_in("exercises", name, "hints.md", "## Hint 1\n\n## Hint 2\n");
    save_in("exercises", name, "expected.txt", "fine\n");
    save_in("exercises", name, "variants.txt",
            "== stub fails: nothing\n-- top\n/* Yours. */\n");
    save_in(
        "exercises", name, "checker.c",
        "#include \"checker.h\"\n"
        "static void run(void) { note(\"fine\"); expect_example(); }\n"
        "const struct scenario scenarios[] = {{run, \"r\", \"s\"}, {0}};\n");
    save_in("solutions", name, "README.md", "# A step\n\nThe reasoning.\n");
    CHECK(AUTHOR("write", name) == 0);
    free(readme);
}

void fixture_open_empty(void)
{
    CHECK(mkdtemp(root) != NULL && chdir(root) == 0);
    setenv("LOOPBOOK_ROOT", root, 1);
    setenv("TERM", "xterm", 1);
    unsetenv("NO_COLOR");
}

void fixture_open(void)
{
    fixture_open_empty();
    add_exercise("01-1-dinner-order", "01-1-dinner-order");
    add_exercise("01-2-timer-ties", "01-9-timer-ties");
    add_exercise("02-2-poll-timeout", "02-2-poll-timeout");
}

void fixture_close(void)
{
    CHECK(run((const char *[]){"rm", "-rf", root, NULL}) == 0);
}

bool said(const char *words)
{
    return strstr(text_string(&printed), words) != NULL;
}

void save(const char *path, const char *contents)
{
    CHECK(save_string(contents, path) == 0);
}

void change(const char *path, const char *old, const char *new)
{
    struct text text = load_clean(path);
    const char *at = strstr(text_string(&text), old);

    check(at != NULL, old, path, 0);
    splice(&text, at, at + strlen(old), new);
    save(path, text.bytes);
    text_free(&text);
}

void solve(const char *path)
{
    char *solution = format("solutions%s", strchr(path, '/'));
    struct text text = {0};

    CHECK(text_load(&text, solution) == 0);
    save(path, text.bytes);
    text_free(&text);
    free(solution);
}

int grade_with(const char *statements)
{
    char *source =
        format("#include \"exercise.h\"\n#include \"checker.h\"\n"
               "#include <stdio.h>\n#include <stdlib.h>\n"
               "#include <time.h>\n#include <unistd.h>\n"
               "void agenda_add(struct agenda *agenda, struct alarm *alarm) {\n"
               "%s\n"
               "struct alarm **at = &agenda->first;\n"
               "while (*at && (*at)->due <= alarm->due) at = &(*at)->next;\n"
               "alarm->next = *at; *at = alarm; }",
               statements);

    save(TIES, source);
    free(source);
    return LEARN("check", "01-9");
}

bool file_has(const char *path, const char *words)
{
    struct text text = {0};
    bool found = text_load(&text, path) == 0 && strstr(text.bytes, words);

    text_free(&text);
    return found;
}
