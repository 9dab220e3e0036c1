#include "step_through.h"

#include "definitions.h"
#include "playground.h"
#include "prose.h"

#include <string.h>

static void add_library_file(struct page *page, struct text *html,
                             const char *path)
{
    struct text source = {0};

    load_project_text(page->site, &source, path);
    text_printf(html, "<div hidden data-library=\"%s\">\n", file_name(path));
    add_escaped(html, text_string(&source));
    text_add(html, "</div>");
    text_free(&source);
}

void add_library_files(struct page *page, struct text *html)
{
    const struct site *site = page->site;
    int chapter = page->chapter;
    /* Until the drain has a file of its own, it is in the runtime's. */
    const char *drain =
        find_source(site, "drain.c", chapter) != NULL ? "drain.c" : "runtime.c";
    const char *const paths[] = {
        find_source(site, "queue_names.h", NO_CHAPTER),
        find_source(site, "run.c", chapter),
        find_source(site, "turn.c", chapter),
        find_source(site, drain, chapter),
        find_source(site, "browser.c", chapter),
    };

    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        if (paths[i] != NULL) {
            add_library_file(page, html, paths[i]);
        }
    }
}

/** Adds the recording and its tables, out of all that a program prints. */
static bool add_recording(struct page *page, struct text *html,
                          const struct strings *words, const char *name,
                          const char *link)
{
    struct child child;
    int code = run_program(page->site, &child, strings_array(words));
    const char *start =
        strstr(text_string(&child.output), "<!-- recording -->");
    const char *end = start ? strstr(start, "<!-- end of recording -->") : NULL;
    bool ok = code != EXPLAIN_REFUSED && end != NULL;

    if (ok) {
        text_add(html, "<figcaption>Step through <code>");
        add_escaped(html, name);
        text_printf(html, "</code>%s</figcaption>", link);
        text_append(html, start, (size_t)(end - start));
    }
    child_free(&child);
    return ok;
}

static bool add_script(struct page *page, struct text *html, char **arguments)
{
    struct strings words = {0};
    struct text source = {0};
    struct text link = {0};

    STRINGS_ADD(&words, "explain", "--html");
    strings_add_all(&words, (const char *const *)arguments);
    load_project_text(page->site, &source, arguments[0]);
    add_script_link(page, &link, text_string(&source), arguments[0],
                    strings_contain(&words, "--browser"));
    bool ok =
        add_recording(page, html, &words, file_name(arguments[0]), link.bytes);

    text_free(&link);
    text_free(&source);
    strings_free(&words);
    return ok;
}

/** An argument makes a run that no twin would repeat. */
static bool add_twin(struct page *page, struct text *html, char **command)
{
    const struct site *site = page->site;
    bool ok = false;

    for (size_t i = 0; i < site->chapters.count && !ok && !command[1]; i++) {
        struct text path = {0};

        text_printf(&path, "chapters/%s/%s.js", site->chapters.items[i],
                    command[0]);
        ok = project_has(site, path.bytes) &&
             add_script(page, html, (char *[]){path.bytes, NULL});
        text_free(&path);
    }
    return ok;
}

static bool add_c_program(struct page *page, struct text *html, char **command)
{
    struct strings words = {0};
    struct text program = {0};

    text_printf(&program, "recorded/%s", command[0]);
    strings_add(&words, program.bytes);
    strings_add_all(&words, (const char *const *)command + 1);
    strings_add(&words, "--simulate");
    bool ok = add_recording(page, html, &words, command[0], "");

    text_free(&program);
    strings_free(&words);
    return ok;
}

void add_step_through(struct page *page, char **command)
{
    struct text html = {0};

    text_add(&html, "<figure class=\"player\"");
    if (page->chapter != NO_CHAPTER) {
        text_printf(&html, " data-chapter=\"%d\"", page->chapter);
    }
    /* The loop's own files are the answers to its build steps. */
    text_add(&html, page->withheld.count == 0 ? " data-shows-loop>" : ">");
    bool ok = strcmp(command[0], "explain") == 0
                  ? command[1] != NULL && add_script(page, &html, command + 1)
                  : add_twin(page, &html, command) ||
                        add_c_program(page, &html, command);

    if (!ok) {
        report(page->site, "%s %s gave no recording. Is it built?", command[0],
               command[1] != NULL ? command[1] : "");
    }
    if (!page->has_player) {
        add_library_files(page, &html);
        page->has_player = true;
    }
    text_add(&html, "</figure>");
    hold_block(page, html.bytes);
    text_free(&html);
}
