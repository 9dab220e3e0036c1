/*
 * Grades one incident, in a process that `learn` can confine. It prints a line
 * "NAME: TEXT" for each line of each member of struct incident.
 */
#include "deep_stack.h"
#include "incident.h"

#include <string.h>

/* An endless loop prints more than anyone reads. */
enum {
    MOST_LINES = 200,
    WIDEST = 400
};

static void print_field(const char *name, const char *text)
{
    for (int i = 0; i < MOST_LINES && *text != '\0'; i++) {
        int length = (int)strcspn(text, "\n");

        printf("%s: %.*s\n", name, length < WIDEST ? length : WIDEST, text);
        text += length + (text[length] == '\n');
    }
}

static void *grade_texts(void *context)
{
    const struct text *texts = context;
    struct incident incident =
        incident_grade(text_string(&texts[0]), text_string(&texts[1]));

    print_field("summary", text_string(&incident.summary));
    print_field("rule", text_string(&incident.rule));
    print_field("scenario", text_string(&incident.scenario));
    for (size_t i = 0; i < incident.story.count; i++) {
        print_field("story", incident.story.items[i]);
    }
    print_field("problem", text_string(&incident.problem));
    if (incident.line > 0) {
        printf("line: %d\n", incident.line);
    }
    printf("passed: %zu\n", incident.checks_passed);
    print_field("result", incident_results[incident.result]);
    print_field("printed", text_string(&incident.printed));
    print_field("output", text_string(&incident.output));
    incident_free(&incident);
    return NULL;
}

int main(int count, char **words)
{
    struct text texts[2] = {0};
    int error = 0;

    if (count != 3) {
        fputs("usage: incident EXERCISE.js CHECKER.js\n", stderr);
        return 2;
    }
    for (int i = 0; i < 2 && error == 0; i++) {
        error = text_load(&texts[i], words[i + 1]);
    }
    error = error < 0 ? error : call_on_deep_stack(grade_texts, texts);
    if (error < 0) {
        fprintf(stderr, "incident: %s\n", strerror(-error));
    }
    text_free(&texts[0]);
    text_free(&texts[1]);
    return error < 0 ? 2 : 0;
}
