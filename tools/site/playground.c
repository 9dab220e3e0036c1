#include "playground.h"

#include "pages.h"
#include "prose.h"
#include "step_through.h"

#include <ctype.h>
#include <string.h>

#define ENGINE "playground-engine.js"

static void add_fragment(struct text *html, const char *code, const char *path,
                         bool is_for_browser)
{
    text_add(html, "#code=");
    for (const unsigned char *at = (const void *)code; *at != '\0'; at++) {
        bool is_plain = *at < 0x80 && (isalnum(*at) || strchr("-_.()", *at));

        text_printf(html, is_plain ? "%c" : "%%%02X", *at);
    }
    if (is_for_browser || ends_with(path, ".mjs")) {
        text_printf(html, "&amp;host=%s",
                    is_for_browser ? "browser" : "module");
    }
    text_add(html, "&amp;wait");
}

void add_script_link(const struct page *page, struct text *html,
                     const char *code, const char *path, bool is_for_browser)
{
    text_add(html, "<a class=\"try\" href=\"");
    add_address(page, html, PLAYGROUND_PAGE);
    add_fragment(html, code, path, is_for_browser);
    text_add(html, "\">Open in the playground</a>");
}

static bool prints_something(struct site *site, const char *code,
                             const char *path, bool is_for_browser)
{
    const char *name = ends_with(path, ".mjs") ? "listing.mjs" : "listing.js";
    struct text source = {0};
    struct text file = {0};
    struct child child;

    text_add(&source, code);
    save(site, &source, site->scratch.bytes, name);
    text_printf(&file, "%s/%s", site->scratch.bytes, name);
    int exit_code = run_program(
        site, &child,
        (const char *[]){"explain", "--plain", file.bytes,
                         is_for_browser ? "--browser" : NULL, NULL});
    bool prints = exit_code >= 0 && exit_code != EXPLAIN_REFUSED &&
                  child.output.length > 0;

    child_free(&child);
    text_free(&file);
    text_free(&source);
    return prints;
}

static void add_example(const struct page *page, const char *code,
                        const char *path, bool is_for_browser)
{
    struct text *examples = &page->site->examples;
    struct text label = {0};

    text_printf(&label, "\">Chapter %d: ", page->chapter);
    add_escaped(&label, file_name(path));
    if (strstr(text_string(examples), label.bytes) == NULL) {
        text_add(examples, "<option value=\"");
        add_fragment(examples, code, path, is_for_browser);
        text_printf(examples, "%s</option>\n", label.bytes);
    }
    text_free(&label);
}

void add_playground_link(const struct page *page, struct text *html,
                         const char *code, const char *path)
{
    bool is_for_browser = page->chapter == BROWSER_CHAPTER;
    bool is_in_book = page->folder.bytes == NULL;

    if (!prints_something(page->site, code, path, is_for_browser)) {
        is_for_browser = !is_for_browser;
        if (!prints_something(page->site, code, path, is_for_browser)) {
            return;
        }
    }
    add_script_link(page, html, code, path, is_for_browser);
    if (is_in_book && page->chapter != NO_CHAPTER && *path != '\0') {
        add_example(page, code, path, is_for_browser);
    }
}

void copy_engine(struct site *site)
{
    struct text path = {0};
    struct text engine = {0};

    text_printf(&path, "%s/" ENGINE, site->bin);
    site->has_engine = text_load(&engine, path.bytes) == 0;
    if (site->has_engine) {
        save(site, &engine, site->output, ENGINE);
    }
    text_free(&engine);
    text_free(&path);
}

/** Appends desk.html, with the fields of playground/`kind`.html in its form. */
static void add_desk(struct page *page, struct text *html, const char *kind)
{
    struct text path = {0};
    struct text fields = {0};

    text_printf(&path, "playground/%s.html", kind);
    load(page->site, &fields, LOOPBOOK_SITE_FOLDER, path.bytes);
    load(page->site, html, LOOPBOOK_SITE_FOLDER, "playground/desk.html");
    replace_all(html, "{{fields}}", text_string(&fields));
    replace_all(html, "{{kind}}", kind);
    add_library_files(page, html);
    text_add(html, "</section>");
    text_free(&fields);
    text_free(&path);
}

/** Appends `before`, and then a file of an exercise's as a string. */
static void add_json_file(const struct page *page, struct text *json,
                          const char *before, const char *file)
{
    struct text path = {0};
    struct text contents = {0};

    text_printf(&path, "%s%s", page->folder.bytes, file);
    load_project_text(page->site, &contents, path.bytes);
    add_json_string(json, before, text_string(&contents));
    text_free(&contents);
    text_free(&path);
}

bool add_exercise_desk(struct page *page, const char *name, const char *file)
{
    bool is_incident = strcmp(file, "exercise.js") == 0;
    struct text json = {0};
    struct text html = {0};

    if (!page->site->has_engine ||
        !(is_incident || !strcmp(file, "answer.txt"))) {
        return false;
    }
    add_json_string(&json, "{\"name\":", name);
    add_json_string(&json, ",\"file\":", file);
    if (is_incident) {
        add_json_file(page, &json, ",\"stub\":", "stub.txt");
        add_json_file(page, &json, ",\"judge\":", "checker.js");
    } else {
        add_json_file(page, &json, ",\"stub\":\"\",\"judge\":", "key.txt");
    }
    text_add(&json, "}");
    add_desk(page, &html, is_incident ? "incident" : "prediction");
    replace_all(&html, "{{exercise}}", json.bytes);
    hold_block(page, html.bytes);
    text_free(&html);
    text_free(&json);
    return true;
}

static void publish_desk(struct site *site, const char *path, const char *title,
                         const char *kind)
{
    struct page *page = page_new(site, path, title, NO_CHAPTER);

    page->style = "playground";
    text_printf(&page->body, "<header><h1>%s</h1></header>\n", title);
    if (site->has_engine) {
        add_desk(page, &page->body, kind);
        replace_all(&page->body, "{{examples}}", text_string(&site->examples));
    } else {
        load(site, &page->body, LOOPBOOK_SITE_FOLDER,
             "playground/no-engine.html");
    }
    page_publish(page);
}

void publish_playground(struct site *site)
{
    publish_desk(site, PLAYGROUND_PAGE, "Playground", "playground");
    publish_desk(site, DRILL_PAGE, "Drill", "drill");
}
