#include "exercise.h"

static void on_typeset(struct loop *loop, struct job *job, int status)
{
    /* TODO: print every page that no longer has to wait. The job is a member
     * of its page, and job->context is the book. */
}

int book_start(struct book *book, struct pool *pool)
{
    int error = 0;

    for (size_t i = 0; i < book->count && error == 0; i++) {
        struct page *page = &book->pages[i];

        *page = (struct page){.job = {.work = book->typeset,
                                      .done = on_typeset,
                                      .context = book}};
        error = pool_submit(pool, &page->job);
    }
    return error;
}
