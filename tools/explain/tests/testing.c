#include "testing.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const char *program;
static struct child last;
static int failures;

void begin_tests(char **words)
{
    program = words[1];
}

int end_tests(void)
{
    child_free(&last);
    return failures > 0;
}

struct answer run_explain(const char *const arguments[], const char *input)
{
    const char *words[8] = {program};

    for (size_t i = 0; arguments[i] != NULL; i++) {
        words[i + 1] = arguments[i];
    }
    child_free(&last);

    int error = child_run(
        &last, words,
        (struct child_options){.input = input, .timeout_ms = 120 * 1000});

    return (struct answer){
        error == 0 && last.end == CHILD_EXITED ? last.code : -1,
        text_string(&last.output), text_string(&last.errors)};
}

struct answer explain_file(const char *option, const char *path)
{
    return run_explain((const char *[]){path, option, NULL}, NULL);
}

struct answer explain_source(const char *option, const char *source)
{
    char path[] = "puzzle-XXXXXX";
    FILE *file = or_exit(fdopen(mkstemp(path), "w"));

    fputs(source, file);
    fclose(file);

    struct answer answer =
        run_explain((const char *[]){"-", option, NULL}, path);

    unlink(path);
    return answer;
}

void expect_that(bool holds, const char *what, const char *subject)
{
    if (!holds) {
        failures++;
        printf("FAIL %.200s\n  expected: %s\n  code: %d\n  output: %.1500s\n"
               "  errors: %.1500s\n",
               subject, what, last.code, text_string(&last.output),
               text_string(&last.errors));
    }
}

bool fits_terminal(const char *text)
{
    struct arena arena = {0};
    bool fits = true;

    while (*text != '\0') {
        size_t size = strcspn(text, "\n");

        fits &= text_width(from_utf8(&arena, text, size)) <= 80;
        text += size + (text[size] == '\n');
    }
    arena_free(&arena);
    return fits;
}
