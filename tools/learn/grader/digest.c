#include "digest.h"

#include "toolchain.h"

#include <string.h>

static uint64_t mix(uint64_t digest, const void *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        digest = (digest ^ ((const unsigned char *)bytes)[i]) * 1099511628211U;
    }
    return digest;
}

uint64_t digest_string(uint64_t digest, const char *string)
{
    return mix(digest, string, strlen(string) + 1);
}

uint64_t digest_text(uint64_t digest, const struct text *text)
{
    return mix(digest, text_string(text), text->length + 1);
}

uint64_t digest_number(uint64_t digest, uint64_t number)
{
    return mix(digest, &number, sizeof number);
}

uint64_t digest_file(const char *path)
{
    struct text text = {0};
    int error = text_load(&text, path);
    uint64_t digest = digest_text(EMPTY_DIGEST, &text);

    text_free(&text);
    return error < 0 ? 0 : digest;
}

uint64_t digest_toolchain(void)
{
    const char *words[] = {COMPILER_VERSION, COMPILER, LINK_FLAGS};
    uint64_t digest = digest_number(EMPTY_DIGEST, GRADER_FINDS_LEAKS);

    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        digest = digest_string(digest, words[i]);
    }
    return digest;
}
