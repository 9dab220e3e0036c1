#include "report.h"

#include "../checker/seals.h"
#include "lines.h"
#include "places.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

bool issue_seals(struct workshop *workshop, struct strings *seals)
{
    uint64_t secrets[SEALS];
    char *path = format("%s/%s", workshop->folder, SEALS_FILE);
    FILE *chance = fopen("/dev/urandom", "rb");
    struct text file = {0};
    int error = -EIO;

    if (chance != NULL && fread(secrets, sizeof secrets, 1, chance) == 1) {
        for (size_t i = 0; i < SEALS; i++) {
            strings_take(seals, format("passed: " SEAL_FORMAT, secrets[i]));
        }
        text_append(&file, (const char *)secrets, sizeof secrets);
        error = text_save(&file, path);
    }
    if (chance != NULL) {
        fclose(chance);
    }
    text_free(&file);
    free(path);
    return error == 0 ||
           workshop_cannot(workshop, "seal", "the checks' report", error);
}

static int first_example(const char *lines)
{
    const char *line = strstr(lines, "\nexample: ");

    return line != NULL ? (int)strtol(strchr(line, ' '), NULL, 10) : 0;
}

static bool has_seal(const char *lines, const struct strings *seals, int number)
{
    return (size_t)number < seals->count &&
           strstr(lines, seals->items[number]) != NULL;
}

static char *read_program(const struct workshop *workshop)
{
    char *path = format("%s/shown.js", workshop->folder);
    struct text file = {0};

    load_plain(&file, path);
    text_add(&file, "");
    free(path);
    return file.bytes;
}

struct report report_read(const struct workshop *workshop,
                          const struct strings *seals)
{
    char *path = format("%s/report", workshop->folder);
    struct text file = {0};

    load_plain(&file, path);
    const char *lines = text_string(&file);
    struct report report = {.check = field_of(lines, "check: "),
                            .rule = field_of(lines, "rule: "),
                            .story = field_of(lines, "story: "),
                            .program = read_program(workshop),
                            .expected = field_of(lines, "expected: "),
                            .got = field_of(lines, "got: "),
                            .compare = field_of(lines, "compare: "),
                            .runaway = field_of(lines, "runaway: "),
                            .example = first_example(lines),
                            .mismatched = strstr(lines, "\ngot: ") != NULL,
                            .finished = has_seal(lines, seals, FINAL_SEAL)};

    while (has_seal(lines, seals, report.sealed + 1)) {
        report.sealed++;
    }
    text_free(&file);
    free(path);
    return report;
}

void report_free(struct report *report)
{
    char *fields[] = {report->check,    report->rule,   report->story,
                      report->expected, report->got,    report->compare,
                      report->runaway,  report->program};

    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) {
        free(fields[i]);
    }
}
