#include "files.h"

#include "blocks.h"
#include "doxygen.h"
#include "highlight.h"
#include "pages.h"
#include "prose.h"

#include <string.h>
#include <sys/stat.h>

static mode_t mode_of(const struct site *site, const char *path)
{
    struct text full = {0};
    struct stat status;

    text_printf(&full, "%s/%s", site->root, path);
    mode_t mode = stat(full.bytes, &status) == 0 ? status.st_mode : 0;

    text_free(&full);
    return mode;
}

static struct page *page_for(struct site *site, const char *path,
                             const char *title)
{
    struct text page_path = {0};

    add_page_path(&page_path, path);
    struct page *page =
        page_new(site, page_path.bytes, title, chapter_of(path));

    text_append(&page->folder, path, (size_t)(base_name(path) - path));
    text_free(&page_path);
    return page;
}

static void add_header(const struct page *page, struct text *html,
                       const char *kicker)
{
    text_add(html, "<header><p class=\"kicker\">");
    add_escaped(html, kicker);
    text_add(html, "</p><h1>");
    add_escaped(html, page->title.bytes);
    text_add(html, "</h1></header>");
}

static void add_file_listing(struct page *page, struct text *html,
                             const char *path, bool is_numbered)
{
    struct text code = {0};

    load(page->site, &code, page->site->root, path);
    text_normalize(&code);
    text_add(html, "<figure class=\"listing\">");
    add_listing(page, html,
                (struct listing){.code = text_string(&code),
                                 .language = language_of(path),
                                 .path = path,
                                 .is_numbered = is_numbered});
    text_add(html, "</figure>");
    text_free(&code);
}

static void publish_source(struct site *site, const char *path)
{
    struct page *page = page_for(site, path, base_name(path));

    page->style = "source";
    add_header(page, &page->body, page->folder.bytes);
    add_file_listing(page, &page->body, path, true);
    page_publish(page);
}

static void publish_folder(struct site *site, const char *folder)
{
    struct page *page = page_for(site, folder, base_name(folder));
    struct strings names = {0};
    struct text path = {0};

    add_header(page, &page->body, page->folder.bytes);
    text_printf(&path, "%s/%s", site->root, folder);
    strings_list_folder(&names, path.bytes, "");
    text_add(&page->body, "<ul>");
    for (size_t i = 0; i < names.count; i++) {
        text_free(&path);
        text_printf(&path, "%s/%s", folder, names.items[i]);
        text_add(&page->body, "<li>");
        add_file_link(page, &page->body, path.bytes, names.items[i]);
    }
    text_add(&page->body, "</ul>");
    page_publish(page);
    strings_free(&names);
    text_free(&path);
}

static void copy_image(struct site *site, const char *path)
{
    struct text image = {0};

    if (load(site, &image, site->root, path)) {
        save(site, &image, site->output, path);
    }
    text_free(&image);
}

/** Folds each `## Hint N` of the exercise's hints.md. */
static void add_hints(struct page *page)
{
    struct text path = {0};
    struct text source = {0};
    struct strings hints = {0};

    text_printf(&path, "%shints.md", page->folder.bytes);
    load(page->site, &source, page->site->root, path.bytes);
    text_normalize(&source);
    strings_split(&hints, text_string(&source), "## Hint ");
    add_section(page, "hints", "If you are stuck");
    for (size_t i = 1; i < hints.count; i++) {
        text_free(&source);
        text_printf(&source,
                    "<details><summary>Hint %zu</summary>\n%s\n</details>", i,
                    hints.items[i] + strcspn(hints.items[i], "\n"));
        add_markdown(page, source.bytes);
    }
    strings_free(&hints);
    text_free(&source);
    text_free(&path);
}

/** Folds one file of the exercise called `name`, if it has that file. */
static void add_folded_file(struct page *page, const char *top,
                            const char *name, const char *file)
{
    struct text path = {0};
    struct text html = {0};

    text_printf(&path, "%s/%s/%s", top, name, file);
    if (mode_of(page->site, path.bytes) != 0) {
        text_printf(&html, "<details><summary>%s</summary>",
                    strcmp(top, "solutions") == 0 ? "The solution" : file);
        add_file_listing(page, &html, path.bytes, false);
        text_add(&html, "</details>");
        hold_block(page, html.bytes);
    }
    text_free(&html);
    text_free(&path);
}

static void add_exercise_help(struct page *page, const char *name)
{
    struct text commands = {0};

    add_section(page, "your-turn", "Your turn");
    add_folded_file(page, "exercises", name, "exercise.h");
    add_folded_file(page, "exercises", name, "exercise.c");
    text_printf(&commands,
                "Work in `exercises/%s/`, and then have it graded:\n"
                "```console\n$ build/bin/learn check %s\n```\n",
                name, name);
    add_markdown(page, commands.bytes);
    add_hints(page);
    add_folded_file(page, "solutions", name, "exercise.c");
    add_folded_file(page, "solutions", name, "answer.txt");
    text_free(&commands);
}

static void draft_markdown(struct site *site, const char *path,
                           const struct markdown *markdown)
{
    bool has_title =
        markdown->lines.count > 0 && heading_level(markdown, 0) == 1;
    struct page *page = page_for(
        site, path, has_title ? heading_title(markdown->lines.items[0]) : path);
    struct strings steps = {0};
    struct text header = {0};

    if (has_title) {
        text_printf(&header, "<a id=\"%s\"></a>", markdown->anchors.items[0]);
    }
    add_header(page, &header, page->folder.bytes);
    hold_block(page, header.bytes);
    add_blocks(page, markdown, has_title, markdown->lines.count);
    strings_split(&steps, path, "/");
    if (steps.count == 3 && starts_with(path, "exercises/") &&
        ends_with(path, "/README.md")) {
        page->style = "prose exercise";
        add_exercise_help(page, steps.items[1]);
    }
    add_draft(page);
    strings_free(&steps);
    text_free(&header);
}

static void draft_markdown_file(struct site *site, const char *path)
{
    struct text source = {0};
    struct markdown markdown;

    load(site, &source, site->root, path);
    text_normalize(&source);
    markdown_parse(&markdown, text_string(&source));
    draft_markdown(site, path, &markdown);
    markdown_free(&markdown);
    text_free(&source);
}

void make_file_pages(struct site *site)
{
    for (size_t i = 0; i < site->wanted.count; i++) {
        const char *path = site->wanted.items[i];

        if (S_ISDIR(mode_of(site, path))) {
            publish_folder(site, path);
        } else if (is_image(path)) {
            copy_image(site, path);
        } else if (ends_with(path, ".md")) {
            draft_markdown_file(site, path);
        } else {
            publish_source(site, path);
        }
    }
}
