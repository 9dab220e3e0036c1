/** @file
 * Makes the book's site. The `docs` target runs it.
 */
#include "api.h"
#include "book.h"
#include "definitions.h"
#include "doxygen.h"
#include "files.h"
#include "playground.h"
#include "search.h"
#include "spoilers.h"

#include <stdio.h>

/** Writes the files of this folder that `paths` lists, joined, as `name`. */
static void join_files(struct site *site, const char *folder, const char *name,
                       const char *paths)
{
    struct strings parts = {0};
    struct text joined = {0};

    strings_split(&parts, paths, " ");
    for (size_t i = 0; i < parts.count; i++) {
        load(site, &joined, LOOPBOOK_SITE_FOLDER, parts.items[i]);
    }
    save(site, &joined, folder, name);
    text_free(&joined);
    strings_free(&parts);
}

static void copy_shell(struct site *site)
{
    static const char *const files[][2] = {
        {"site.css", "player/theme.css shell/site.css player/player.css "
                     "playground/playground.css"},
        {"site.js", "player/dom.js shell/search.js shell/progress.js "
                    "shell/site.js playground/engine.js playground/editor.js "
                    "playground/desk.js playground/drafts.js "
                    "playground/playground.js playground/exercise.js "
                    "playground/drill.js"},
        {"player.js", "player/recording.js player/code-view.js "
                      "player/loop-source.js player/scene.js "
                      "player/output-view.js player/player.js "
                      "shell/step-throughs.js"},
        {"icon.svg", "shell/icon.svg"},
        {"cover.svg", "shell/cover.svg"},
    };

    load(site, &site->shell, LOOPBOOK_SITE_FOLDER, "shell/page.html");
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        join_files(site, site->output, files[i][0], files[i][1]);
    }
    join_files(site, site->scratch.bytes, "Doxyfile", "shell/Doxyfile");
    join_files(site, site->scratch.bytes, "layout.xml", "shell/layout.xml");
}

static void make_site(struct site *site)
{
    copy_shell(site);
    copy_engine(site);
    read_definitions(site);
    find_answers(site);
    publish_api(site);
    draft_book(site);
    publish_playground(site);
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
    strings_free(&site->answers);
    strings_free(&site->wanted);
    text_free(&site->scratch);
    text_free(&site->shell);
    text_free(&site->search_index);
    text_free(&site->examples);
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
