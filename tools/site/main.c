/** @file
 * Makes the book's site. The `docs` target runs it.
 */
#include "api.h"
#include "book.h"
#include "definitions.h"
#include "doxygen.h"
#include "files.h"
#include "search.h"

#include <stdio.h>

static void copy_from_shell(struct site *site, const char *name,
                            const char *folder)
{
    struct text contents = {0};

    load(site, &contents, LOOPBOOK_SHELL, name);
    save(site, &contents, folder, name);
    text_free(&contents);
}

static void copy_shell(struct site *site)
{
    static const char *const names[] = {"site.css", "stepper.css",
                                        "site.js",  "stepper.js",
                                        "icon.svg", "cover.svg"};

    load(site, &site->shell, LOOPBOOK_SHELL, "page.html");
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        copy_from_shell(site, names[i], site->output);
    }
    copy_from_shell(site, "Doxyfile", site->scratch.bytes);
    copy_from_shell(site, "layout.xml", site->scratch.bytes);
}

static void make_site(struct site *site)
{
    copy_shell(site);
    read_definitions(site);
    publish_api(site);
    draft_book(site);
    make_file_pages(site);
    publish_drafts(site);
    write_search_index(site);
}

static void site_free(struct site *site)
{
    free_book(site);
    free_definitions(site);
    strings_free(&site->chapters);
    strings_free(&site->sources);
    strings_free(&site->wanted);
    text_free(&site->scratch);
    text_free(&site->shell);
    text_free(&site->search_index);
}

int main(int argc, char **argv)
{
    if (argc != 4 || argv[1][0] != '/' || argv[2][0] != '/') {
        fputs("usage: site /PROJECT /PROGRAMS OUTPUT\n"
              "To make the site: cmake --build build --target docs\n",
              stderr);
        return 2;
    }
    if (!has_doxygen()) {
        fputs("The site needs Doxygen, and there is no doxygen on the PATH.\n"
              "Install it (on Debian or Ubuntu: apt install doxygen) and try "
              "again.\nEverything else works without it, and book.md is the "
              "same book.\n",
              stderr);
        return 1;
    }
    struct site site = {.root = argv[1], .bin = argv[2], .output = argv[3]};

    text_printf(&site.scratch, "%s-doxygen", site.output);
    if (read_book(&site)) {
        make_site(&site);
    }
    if (site.problems == 0) {
        printf("Open %s/index.html\n", site.output);
    }
    site_free(&site);
    return site.problems > 0;
}
