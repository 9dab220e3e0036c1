#include "files.h"

#include "blocks.h"
#include "doxygen.h"
#include "exercises.h"
#include "highlight.h"
#include "pages.h"
#include "prose.h"
#include "spoilers.h"

#include <string.h>
#include <sys/stat.h>

static bool is_folder(const struct site *site, const char *path)
{
    struct text full = {0};
    struct stat status;

    text_printf(&full, "%s/%s", site->root, path);
    bool found = stat(full.bytes, &status) == 0 && S_ISDIR(status.st_mode);

    text_free(&full);
    return found;
}

static struct page *page_for(struct site *site, const char *path,
                             const char *title)
{
    struct text page_path = {0};

    add_page_path(&page_path, path);
    struct page *page =
        page_new(site, page_path.bytes, title, chapter_of_path(path));

    text_append(&page->folder, path, (size_t)(file_name(path) - path));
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

static void publish_source(struct site *site, const char *path)
{
    struct page *page = page_for(site, path, file_name(path));

    page->style = "source";
    add_header(page, &page->body, page->folder.bytes);
    add_file_listing(page, &page->body, path, true);
    page_publish(page);
}

static void publish_folder(struct site *site, const char *folder)
{
    struct page *page = page_for(site, folder, file_name(folder));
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

static void draft_markdown(struct site *site, const char *path,
                           const struct markdown *markdown)
{
    bool has_title =
        markdown->lines.count > 0 && heading_level(markdown, 0) == 1;
    struct page *page = page_for(
        site, path, has_title ? heading_title(markdown->lines.items[0]) : path);
    struct strings steps = {0};
    struct text header = {0};

    strings_split(&steps, path, "/");
    bool is_task = steps.count == 3 && starts_with(path, "exercises/") &&
                   ends_with(path, "/README.md");

    if (is_task) {
        withhold_answers(page, EVERY_CHAPTER);
    }
    if (has_title) {
        text_printf(&header, "<a id=\"%s\"></a>", markdown->anchors.items[0]);
    }
    add_header(page, &header, page->folder.bytes);
    hold_block(page, header.bytes);
    add_blocks(page, markdown, has_title, markdown->lines.count);
    if (is_task) {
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

    load_project_text(site, &source, path);
    markdown_parse(&markdown, text_string(&source));
    draft_markdown(site, path, &markdown);
    markdown_free(&markdown);
    text_free(&source);
}

void make_file_pages(struct site *site)
{
    for (size_t i = 0; i < site->wanted.count; i++) {
        const char *path = site->wanted.items[i];

        if (is_folder(site, path)) {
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
