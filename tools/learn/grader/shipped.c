/* A key is written in hexadecimal only so that it is not read by accident.
 * Whoever wants a puzzle's answer can always run the puzzle. */
#include "shipped.h"

#include "digest.h"
#include "lines.h"
#include "toolchain.h"
#include "variants.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    BYTES_PER_LINE = 32
};

const char *spare_name(const struct exercise *exercise)
{
    return exercise->is_step       ? NULL
           : exercise->is_question ? "key.txt"
                                   : "stub.txt";
}

static struct text encode_key(const struct exercise *exercise)
{
    struct text solution = load_clean(exercise->solution);
    struct lines lines = {.rest = text_string(&solution)};
    struct text key = {0};
    struct text digits = {0};

    for (const char *line; (line = next_line(&lines)) != NULL;) {
        if (*line != '#' || starts_with(line, "# Rule: ")) {
            text_printf(&key, "%s\n", line);
        }
    }
    for (size_t i = 1; i <= key.length; i++) {
        text_printf(&digits, "%02x%s", (unsigned char)key.bytes[i - 1],
                    i % BYTES_PER_LINE == 0 || i == key.length ? "\n" : "");
    }
    text_free(&key);
    text_free(&solution);
    return digits;
}

struct text question_key(const struct exercise *exercise)
{
    if (exists(exercise->solution)) {
        return load_clean(exercise->solution);
    }
    struct text digits = exercise_file(exercise, spare_name(exercise));
    struct text key = {0};

    for (size_t i = 0; i + 1 < digits.length; i++) {
        if (isxdigit((unsigned char)digits.bytes[i])) {
            char pair[] = {digits.bytes[i], digits.bytes[i + 1], '\0'};

            text_printf(&key, "%c", (int)strtol(pair, NULL, 16));
            i++;
        }
    }
    text_free(&digits);
    return key;
}

struct text shipped_stub(const struct exercise *exercise)
{
    struct variant stub;
    struct text source = {0};

    variant_derive(&stub, exercise, 0);
    if (stub.problem.length == 0) {
        text_add(&source, text_string(&stub.source));
    } else if (!exercise->is_step) {
        source = exercise_file(exercise, spare_name(exercise));
    }
    variant_free(&stub);
    return source;
}

struct text spare_contents(const struct exercise *exercise)
{
    return exercise->is_question ? encode_key(exercise)
                                 : shipped_stub(exercise);
}

char *stub_record(const struct exercise *exercise, const struct text *attempt)
{
    return format("%.*s %016" PRIx64 "\n", NUMBER_LENGTH, exercise->name,
                  digest_text(EMPTY_DIGEST, attempt));
}

static bool was_released(const struct exercise *exercise,
                         const struct text *attempt)
{
    struct text records =
        load_clean(PROJECT_FOLDER "/tools/learn/grader/released_stubs.txt");
    char *record = stub_record(exercise, attempt);
    bool found = strstr(text_string(&records), record) != NULL;

    free(record);
    text_free(&records);
    return found;
}

bool is_untouched(const struct exercise *exercise, const struct text *attempt)
{
    struct text stub = shipped_stub(exercise);
    bool same = stub.length == attempt->length && stub.length > 0 &&
                memcmp(stub.bytes, attempt->bytes, stub.length) == 0;

    text_free(&stub);
    return same || was_released(exercise, attempt);
}
