#include "fixture.h"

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

/** The real learner's files may be in any state, so they are not copied. */
void fixture_open(void)
{
    static const char script[] =
        "cd \"$1\" && for name in 01-1-dinner-order 01-2-timer-ties "
        "02-2-poll-timeout; do"
        "  mkdir -p exercises/$name solutions/$name &&"
        "  cp \"$2\"/solutions/$name/* solutions/$name &&"
        "  for file in \"$2\"/exercises/$name/*; do case $file in"
        "    */exercise.c* | */answer.txt*) ;;"
        "    *) cp -R \"$file\" exercises/$name ;;"
        "  esac; done || exit; done && \"$3\"/bin/author write";

    CHECK(mkdtemp(root) != NULL && chdir(root) == 0);
    setenv("LOOPBOOK_ROOT", root, 1);
    setenv("TERM", "xterm", 1);
    unsetenv("NO_COLOR");
    CHECK(run((const char *[]){"sh", "-c", script, "sh", root, PROJECT_FOLDER,
                               BUILD_FOLDER, NULL}) == 0);
}

void fixture_close(void)
{
    CHECK(run((const char *[]){"rm", "-r", root, NULL}) == 0);
}

bool said(const char *words)
{
    return strstr(text_string(&printed), words) != NULL;
}

void save(const char *path, const char *contents)
{
    struct text text = {0};

    text_add(&text, contents);
    CHECK(text_save(&text, path) == 0);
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

bool file_has(const char *path, const char *words)
{
    struct text text = {0};
    bool found = text_load(&text, path) == 0 && strstr(text.bytes, words);

    text_free(&text);
    return found;
}
