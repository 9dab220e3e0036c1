#include "api.h"

#include "api_links.h"
#include "doxygen.h"
#include "pages.h"
#include "prose.h"
#include "search.h"
#include "spoilers.h"
#include "symbols.h"

#include <stdlib.h>
#include <string.h>

#define MEMBER_TITLE "<h2 class=\"memtitle\">"
#define PROTOTYPE "<div class=\"memproto\">"

/** What one of Doxygen's pages is about. */
struct subject {
    struct text name; /**< Of a file or a struct. */
    const char *path; /**< The file that holds it, or NULL if there is none. */
    bool is_struct;   /**< Otherwise it is a file. */
};

static struct subject subject_of(const struct site *site, const char *page_name,
                                 int chapter)
{
    struct subject subject = {.is_struct = starts_with(page_name, "struct")};
    struct text *name = &subject.name;
    const char *start = page_name + (subject.is_struct ? strlen("struct") : 0);

    text_append(name, start, strcspn(start, "."));
    replace_all(name, "_8h", ".h");
    replace_all(name, "__", "_");
    if (subject.is_struct) {
        const struct definition *definition =
            find_definition(site, (struct viewpoint){"", chapter}, name->bytes,
                            name->length, true);

        subject.path = definition != NULL ? definition->path : NULL;
    } else {
        subject.path = find_source(site, name->bytes, chapter);
    }
    return subject;
}

/**
 * Appends an `href` into the chapter that the target belongs to, or none if
 * that page is not published, as for a nameless union.
 */
static void add_redirected(const struct page *page, struct text *html,
                           const char *target)
{
    struct subject subject = subject_of(page->site, target, page->chapter);
    struct text folder = {0};

    if (subject.path != NULL) {
        add_api_folder(&folder, subject.path, page->chapter);
        text_add(html, "href=\"");
        add_address(page, html, folder.bytes);
        text_append(html, target, strcspn(target, "\"") + 1);
    }
    text_free(&folder);
    text_free(&subject.name);
}

/** Gives a member's title an anchor, and links it to the definition. */
static void add_member_title(struct page *page, const char *name, bool is_field)
{
    size_t length = strcspn(name, "<");
    bool is_call = memchr(name, '(', length) != NULL;
    struct viewpoint viewpoint = {"", page->chapter};
    const struct definition *definition =
        is_field
            ? NULL
            : find_definition(page->site, viewpoint, name, strcspn(name, "(<"),
                              !is_call && *name >= 'a');

    text_add(&page->body, "<h2 class=\"memtitle\"");
    if (is_call) {
        text_printf(&page->body, " id=\"%.*s\"", (int)strcspn(name, "("), name);
    }
    text_add(&page->body, ">");
    bool is_link = open_symbol_link(page, &page->body, definition);

    text_append(&page->body, name, length);
    text_add(&page->body, is_link ? "</a>" : "");
}

/**
 * Every Doxygen garbles some declaration of a pointer to a function, so this
 * takes it from the header. Returns what follows Doxygen's, or NULL to keep it.
 */
static const char *mend_prototype(struct page *page, const char *prototype,
                                  const struct subject *subject,
                                  const char *title)
{
    const char *end = strstr(prototype, "</div>");
    const char *pointer = strstr(prototype, "(*");
    struct text header = {0};
    struct symbol symbol = {0};

    if (end == NULL || pointer == NULL || pointer > end) {
        return NULL;
    }
    char *name = or_exit(strndup(title, strcspn(title, "(<")));

    load_project_text(page->site, &header, subject->path);
    const char *scope = text_string(&header);

    if (subject->is_struct &&
        find_symbol(scope, subject->name.bytes, &symbol) && symbol.has_body) {
        scope = symbol.body + 1;
    }
    bool found = find_symbol(scope, name, &symbol);

    if (found) {
        text_add(&page->body, PROTOTYPE);
        add_escaped_bytes(&page->body, symbol.code, strcspn(symbol.code, ";{"));
    }
    text_free(&header);
    free(name);
    return found ? end : NULL;
}

static void add_doxygen_html(struct page *page, const char *at,
                             const struct subject *subject)
{
    const char *title = "";

    while (*at != '\0') {
        const char *mended = starts_with(at, PROTOTYPE)
                                 ? mend_prototype(page, at, subject, title)
                                 : NULL;

        if (starts_with(at, MEMBER_TITLE) && strstr(at, "</span>") != NULL) {
            title = strstr(at, "</span>") + strlen("</span>");
            add_member_title(page, title, subject->is_struct);
            at = title + strcspn(title, "<");
        } else if (mended != NULL) {
            at = mended;
        } else if (starts_with(at, "href=\"") && at[strlen("href=\"")] != '#') {
            at += strlen("href=\"");
            add_redirected(page, &page->body, at);
            at += strcspn(at, "\"") + 1;
        } else {
            text_append(&page->body, at++, 1);
        }
    }
}

static void publish_api_page(struct site *site, const char *run,
                             const char *name, const struct subject *subject,
                             int chapter)
{
    struct text path = {0};
    struct text html = {0};

    add_api_folder(&path, subject->path, chapter);
    text_add(&path, name);
    struct page *page =
        page_new(site, path.bytes, subject->name.bytes, chapter);

    page->style = "api";
    text_printf(&page->body, "<header><p class=\"kicker\">%s · ",
                chapter != NO_CHAPTER ? "API" : "Library reference");
    add_file_link(page, &page->body, subject->path, subject->path);
    text_printf(&page->body, "</p><h1>%s%s</h1></header>",
                subject->is_struct ? "struct " : "", subject->name.bytes);
    load_doxygen_page(site, &html, run, name);
    replace_all(&html, "</em>&#160;", "</em>"); /* After a last parameter. */
    add_doxygen_html(page, text_string(&html), subject);
    page_publish(page);
    text_free(&html);
    text_free(&path);
}

static void stage_headers(struct site *site, const char *run, int chapter)
{
    for (size_t i = 0; i < site->sources.count; i++) {
        const char *path = site->sources.items[i];
        struct text header = {0};

        if (is_current_header(site, path, chapter) &&
            load(site, &header, site->root, path)) {
            add_doxygen_input(site, run, file_name(path), &header);
        }
        text_free(&header);
    }
}

/** A chapter publishes only what it adds. The reference has all. */
static void publish_run(struct site *site, const char *run, int chapter)
{
    struct text folder = {0};
    struct strings names = {0};

    stage_headers(site, run, chapter);
    run_doxygen(site, run);
    text_printf(&folder, "%s/%s/html", site->scratch.bytes, run);
    strings_list_folder(&names, folder.bytes, "");
    for (size_t i = 0; i < names.count; i++) {
        struct subject subject = subject_of(site, names.items[i], chapter);

        if (subject.path != NULL &&
            (chapter == NO_CHAPTER ||
             chapter_of_path(subject.path) == chapter)) {
            publish_api_page(site, run, names.items[i], &subject, chapter);
        }
        text_free(&subject.name);
    }
    strings_free(&names);
    text_free(&folder);
}

static void publish_reference_index(struct site *site)
{
    struct page *page =
        page_new(site, REFERENCE_PAGE, "Library reference", NO_CHAPTER);

    text_add(&page->body,
             "<header><h1>Library reference</h1></header><p>The finished "
             "library is every chapter laid over the ones before. These are "
             "its headers, under the chapter that last wrote each.</p>");
    for (size_t i = 0; i < site->part_count; i++) {
        const struct part *part = &site->parts[i];

        if (part->chapter > 0) {
            text_printf(&page->body, "<h2 id=\"chapter-%d\">", part->chapter);
            add_prose_html(page, &page->body, part_title(site, part));
            text_add(&page->body, "</h2>");
            add_file_table(page, &page->body, part->chapter);
        }
    }
    text_add(&page->body, "<h2 id=\"support\">The support layer</h2>");
    add_file_table(page, &page->body, NO_CHAPTER);
    index_sections(page);
    page_publish(page);
}

void publish_api(struct site *site)
{
    for (size_t i = 0; i < site->chapters.count; i++) {
        const char *name = site->chapters.items[i];
        int chapter = (int)strtol(name, NULL, 10);

        if (chapter > 0) { /* Chapter 0 has no header. */
            publish_run(site, name, chapter);
        }
    }
    publish_run(site, "reference", NO_CHAPTER);
    publish_reference_index(site);
}
