#include "exercise.h"

#include "demo.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Why: we cannot choose the order in which the reads finish, so we stop caring
 * about it. Each result goes into its own slot, and every callback then prints
 * as far as the first gap. Whichever read fills that gap prints all that were
 * waiting behind it. The callback that prints the last page frees the book. */

// BEGIN callback
struct page {
    struct book *book;
    char *text; /* NULL until it has arrived. */
};

struct book {
    size_t count;
    size_t printed;
    struct page pages[MOST_PAGES];
};

static void on_page(struct runtime *runtime, const struct file_result *result,
                    void *context)
{
    struct page *page = context;
    struct book *book = page->book;

    page->text = strdup(result->error == 0 ? result->bytes : "?");
    MUST(page->text != NULL ? 0 : -ENOMEM);
    while (book->printed < book->count &&
           book->pages[book->printed].text != NULL) {
        char *text = book->pages[book->printed++].text;

        MUST(console_log(runtime, "%s", text));
        free(text);
    }
    if (book->printed == book->count) {
        free(book);
    }
}
// END

void print_pages(struct runtime *runtime, const char *const paths[],
                 size_t count)
{
    // BEGIN start
    if (count == 0) {
        return; /* No callback would come to free the book. */
    }
    struct book *book = calloc(1, sizeof *book);

    if (book == NULL) {
        MUST(-ENOMEM);
        return;
    }
    book->count = count;
    for (size_t i = 0; i < count; i++) {
        book->pages[i].book = book;
        MUST(read_file(runtime, paths[i],
                       (struct file_task){on_page, &book->pages[i], "page"}));
    }
    // END
}
