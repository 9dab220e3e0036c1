#include "grade.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    struct catalog catalog;

    catalog_open(&catalog);
    const struct exercise *exercise =
        argc > 2 ? catalog_find(&catalog, argv[2]) : &catalog.exercises[0];
    bool passed = false;

    if (exercise != NULL) {
        struct text attempt = load_clean(exercise->path);
        struct verdict verdict = grade(exercise, &attempt);

        passed = verdict.passed;
        printf("%s %s (%s)\n%s", passed ? "PASS" : "FAIL", exercise->name,
               text_string(&verdict.summary), text_string(&verdict.body));
        verdict_free(&verdict);
        text_free(&attempt);
    }
    catalog_close(&catalog);
    return passed ? 0 : 1;
}
