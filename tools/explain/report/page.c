/* Writing that fits 80 columns. */
#include "report/report.h"

#include <ctype.h>

enum {
    PAGE_WIDTH = 80
};

void write_text(FILE *file, const char *text)
{
    struct arena arena = {0};
    struct text bytes = arena_text(&arena);

    if (unit_count(text) == strlen(text)) {
        fputs(text, file);
        return;
    }
    build_utf8(&bytes, text);
    fwrite(text_string(&bytes), 1, bytes.length, file);
    arena_free(&arena);
}

/** Whether a space is the one in "(chapter 4)", which is kept whole. */
static bool is_in_reference(const char *start, const char *space)
{
    size_t size = strlen("(chapter");

    return (size_t)(space - start) >= size &&
           starts_with(space - size, "(chapter");
}

/** Returns where to fold: at the last space that fits, or else at the edge. */
static const char *find_fold(const char *text, size_t room)
{
    const char *start = text;
    const char *space = NULL;

    for (size_t width = 0; *text != '\0';) {
        const char *next = text;

        if (*text == ' ' && width > 0 && !is_in_reference(start, text)) {
            space = text;
        }
        width += character_width(next_character(&next));
        if (width > room) {
            return space != NULL ? space : text;
        }
        text = next;
    }
    return text;
}

/** Control characters are shown, so that they cannot upset the terminal. */
static const char *make_visible(struct page *page, const char *text)
{
    struct text visible = arena_text(&page->arena);

    while (*text != '\0') {
        unsigned unit = next_unit(&text);

        if (unit < ' ' || (unit >= 0x7F && unit <= 0x9F)) {
            text_add(&visible,
                     unit == '\t' ? "\\t" : SAY(page, "\\x%02X", unit));
        } else {
            build_character(&visible, unit);
        }
    }
    return text_string(&visible);
}

static void write_line(struct page *page, const char *margin, const char *text)
{
    int indentation = (int)text_width(margin);

    text = make_visible(page, text);
    write_text(page->file, margin);
    for (;;) {
        const char *fold = find_fold(text, PAGE_WIDTH - (size_t)indentation);

        write_text(page->file,
                   arena_copy(&page->arena, text, (size_t)(fold - text)));
        text = fold + (*fold == ' ');
        if (*text == '\0') {
            break;
        }
        fprintf(page->file, "\n%*s", indentation, "");
    }
    fputc('\n', page->file);
}

void write_folded(struct page *page, const char *margin, const char *text)
{
    while (*text != '\0') {
        size_t size = strcspn(text, "\n");

        write_line(page, margin, arena_copy(&page->arena, text, size));
        text += size + (text[size] == '\n');
    }
}

const char *capital(struct page *page, const char *text)
{
    return SAY(page, "%c%s", toupper((unsigned char)*text), text + 1);
}

const char *cite(struct page *page, int chapter)
{
    page->chapters |= 1U << chapter;
    return chapter == APPENDIX_C ? "(appendix C)"
                                 : SAY(page, "(chapter %d)", chapter);
}

void write_reading(struct page *page)
{
    static const char *const titles[] = {
        "0. A first loop",
        "1. The timer heap",
        "2. The poll backend",
        "3. Check and close",
        "4. The next tick",
        "5. Microtasks",
        "6. The stop flag",
        "7. Pending and streams",
        "8. The thread pool",
        "9. Promises",
        "10. Async and await",
        "11. Timer lists",
        "12. The life cycle",
        "13. Races",
        "14. The browser's loop",
        "15. Sockets",
        "16. Signals and children",
        "17. Diagnosis",
        "18. Inside Node",
        "19. Context",
        "20. Workers",
        "Appendix C. What changed between versions",
    };

    fputs("\nIn book.md:\n", page->file);
    for (size_t chapter = 0; chapter < COUNT_OF(titles); chapter++) {
        if (page->chapters & 1U << chapter) {
            fprintf(page->file, "  %s%s\n", chapter < 10 ? " " : "",
                    titles[chapter]);
        }
    }
}
