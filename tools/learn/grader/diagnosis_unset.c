/* Memory that was never set is filled with one byte: 0xBE on the heap and by
 * scribble(), and on the stack 0xFE by GCC or 0xAA by Clang. */
#include "diagnosis.h"

#include "lines.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static bool shows_filling(const char *text, uint64_t byte)
{
    uint64_t word = byte * UINT64_C(0x0101010101010101);
    struct strings forms = {0};
    bool found = false;

    /* An address may be a member's, and so end in other digits. */
    strings_take(&forms, format("0x%" PRIx32, (uint32_t)word));
    strings_take(&forms, format("load of value %" PRIu64 ",", byte));
    strings_take(&forms, format("%" PRId32, (int32_t)word));
    strings_take(&forms, format("%" PRIu32, (uint32_t)word));
    strings_take(&forms, format("%" PRId64, (int64_t)word));
    strings_take(&forms, format("%" PRIu64, word));
    for (size_t i = 0; i < forms.count; i++) {
        found |= strstr(text, forms.items[i]) != NULL;
    }
    strings_free(&forms);
    return found;
}

bool shows_unset_memory(const char *text)
{
    return shows_filling(text, 0xBE) || shows_filling(text, 0xFE) ||
           shows_filling(text, 0xAA);
}

/** An x86 processor does not say which impossible address it was given. */
bool crashed_on_unset_memory(const char *report)
{
    return shows_unset_memory(report) ||
           strstr(report, "dereference of a high value address") != NULL;
}

void explain_unset_memory(struct verdict *verdict)
{
    verdict_say(verdict, "Note",
                "malloc() does not clear memory, nor does declaring a "
                "variable. The mistake is probably not where it was read, but "
                "where it should have been set. Look for a variable or a "
                "member that was given no value, a slot that was never filled, "
                "or an index past the last item.");
}
