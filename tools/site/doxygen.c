#include "doxygen.h"

#include "child.h"
#include "pages.h"
#include "prose.h"
#include "search.h"

#include <stdio.h>
#include <string.h>

bool has_doxygen(void)
{
    struct child child;
    int error = child_run(&child, (const char *[]){"doxygen", "-v", NULL},
                          (struct child_options){0});

    child_free(&child);
    return error == 0;
}

void add_doxygen_input(struct site *site, const char *run, const char *name,
                       const struct text *contents)
{
    struct text path = {0};

    text_printf(&path, "%s/%s", run, name);
    save(site, contents, site->scratch.bytes, path.bytes);
    text_free(&path);
}

void run_doxygen(struct site *site, const char *run)
{
    struct text folder = {0};
    struct child child;

    text_printf(&folder, "%s/%s", site->scratch.bytes, run);
    int error =
        child_run(&child, (const char *[]){"doxygen", "../Doxyfile", NULL},
                  (struct child_options){.directory = folder.bytes,
                                         .merge_errors = true});

    if (error < 0 || !child_succeeded(&child)) {
        report(site, "Doxygen did not accept %s:\n%s", run,
               error < 0 ? strerror(-error) : text_string(&child.output));
    }
    child_free(&child);
    text_free(&folder);
}

void load_doxygen_page(struct site *site, struct text *html, const char *run,
                       const char *name)
{
    struct text path = {0};
    struct text whole = {0};

    text_printf(&path, "%s/html/%s", run, name);
    if (load(site, &whole, site->scratch.bytes, path.bytes)) {
        const char *start = strstr(whole.bytes, "<div class=\"contents\">");
        const char *end = start ? strstr(start, "<!-- contents -->") : NULL;

        if (end != NULL) {
            text_append(html, start, (size_t)(end - start));
        } else {
            report(site, "found no contents in Doxygen's %s", path.bytes);
        }
    }
    text_free(&whole);
    text_free(&path);
}

void add_draft(struct page *page)
{
    struct page **last = &page->site->drafts;

    while (*last != NULL) {
        last = &(*last)->next;
    }
    *last = page;
}

static void write_draft(const struct page *page, int number)
{
    struct text source = {0};
    char name[32];

    text_printf(&source, "/** \\page draft%d Draft\n\n%s\n*/\n", number,
                text_string(&page->body));
    snprintf(name, sizeof name, "draft%d.dox", number);
    add_doxygen_input(page->site, "book", name, &source);
    text_free(&source);
}

static void publish_draft(struct page *page, int number)
{
    struct text html = {0};
    char name[32];

    snprintf(name, sizeof name, "draft%d.html", number);
    load_doxygen_page(page->site, &html, "book", name);
    replace_all(&html, "<p >", "<p>");
    restore_held(page, text_string(&html));
    index_sections(page);
    page_publish(page);
    text_free(&html);
}

void publish_drafts(struct site *site)
{
    int number = 0;

    for (struct page *page = site->drafts; page != NULL; page = page->next) {
        write_draft(page, number++);
    }
    run_doxygen(site, "book");
    for (number = 0; site->drafts != NULL; number++) {
        struct page *page = site->drafts;

        site->drafts = page->next;
        publish_draft(page, number);
    }
}
