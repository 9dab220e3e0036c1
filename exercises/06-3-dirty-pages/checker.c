#include "checker.h"
#include "exercise.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    PAGES = 8
};

static size_t page_size;
static unsigned char *flags;
static volatile sig_atomic_t pages_written;

/** Stands in for the kernel's copy: counts the page, and lets the store go on.
 */
static void on_fault(int number, siginfo_t *fault, void *unused)
{
    size_t page = ((uintptr_t)fault->si_addr - (uintptr_t)flags) / page_size;

    (void)unused;
    if (page >= PAGES) {
        signal(number, SIG_DFL); /* A real crash. */
        return;
    }
    pages_written++;
    mprotect(flags + page * page_size, page_size, PROT_READ | PROT_WRITE);
}

/** All objects have the bits `others`. Some pages end with a marked one. */
static void sweep(unsigned char others, size_t first_page, size_t marked_pages)
{
    struct sigaction count = {.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO};
    struct sigaction before;

    page_size = (size_t)sysconf(_SC_PAGESIZE);
    flags = aligned_alloc(page_size, PAGES * page_size);
    expect(flags != NULL, "memory for the objects", "none");
    memset(flags, others, PAGES * page_size);
    for (size_t page = first_page; page < first_page + marked_pages; page++) {
        flags[(page + 1) * page_size - 1] |= MARKED;
    }

    pages_written = 0;
    OK(sigaction(SIGSEGV, &count, &before));
    OK(mprotect(flags, PAGES * page_size, PROT_READ));
    unmark_all(flags, PAGES * page_size);
    OK(mprotect(flags, PAGES * page_size, PROT_READ | PROT_WRITE));
    OK(sigaction(SIGSEGV, &before, NULL));

    for (size_t i = 0; i < PAGES * page_size; i++) {
        expect_number("an object's flags", flags[i], others);
    }
    free(flags);
    note("pages written: %d", (int)pages_written);
}

static void example(void)
{
    sweep(0, 2, 1);
    expect_example();
}

static void other_bits(void)
{
    sweep(PINNED | FROZEN, 5, 3);
    expect_output("pages written: 3");
}

static void nothing_marked(void)
{
    sweep(PINNED, 0, 0);
    expect_output("pages written: 0");
}

static const char rule[] =
    "only MARKED is cleared, and a page with no marked object is not written";

const struct scenario scenarios[] = {
    {example, rule, "eight pages, with one marked object"},
    {other_bits, rule,
     "all objects are pinned and frozen; three pages have a marked one"},
    {nothing_marked, rule, "all objects are pinned, and none is marked"},
    {0}};
