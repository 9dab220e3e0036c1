#include "exercise.h"

/* Why: the pool reports jobs as they finish, so order is ours to restore. Each
 * report marks its own page, and then prints the run of marked pages at the
 * front. The mark is made here and not in the job's work: another thread's
 * page may look finished, but it is not ours to touch until its `done` runs. */

static void on_typeset(struct loop *loop, struct job *job, int status)
{
    // BEGIN find
    struct book *book = job->context;
    struct page *page = CONTAINER_OF(job, struct page, job);

    // END
    // BEGIN mark
    page->reported = true;
    page->cancelled = status < 0;
    // END
    // BEGIN print
    while (book->next < book->count && book->pages[book->next].reported) {
        size_t number = book->next++;

        if (!book->pages[number].cancelled) {
            book->print(loop, number);
        }
    }
    // END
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
