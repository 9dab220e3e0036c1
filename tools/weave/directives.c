#include "directives.h"

#include "diff.h"
#include "outputs.h"
#include "symbols.h"

#include <stdint.h>
#include <string.h>

enum {
    DIFF_CONTEXT = 3
};

void add_fence(struct text *block, const char *language, const char *code)
{
    struct text fence = {0};
    bool is_open = *code != '\0' && !ends_with(code, "\n");

    text_add(&fence, "```");
    while (strstr(code, fence.bytes) != NULL) {
        text_add(&fence, "`");
    }
    text_printf(block, "%s%s\n%s%s%s\n", fence.bytes, language, code,
                is_open ? "\n" : "", fence.bytes);
    text_free(&fence);
}

static bool write_listing(struct page *page, char **words, struct text *block)
{
    const char *path = words[0];
    struct text source = {0};
    struct text cut = {0};
    bool ok = load_project_file(page, &source, path);

    for (char **name = words + 1; ok && *name != NULL; name++) {
        ok = cut_symbol(&cut, text_string(&source), *name) ||
             complain(page, "%s does not define %s", path, *name);
    }
    text_add(block, "<sub>");
    add_link(page, block, path, path);
    text_add(block, "</sub>\n");
    add_fence(block, language_of(path),
              text_string(words[1] != NULL ? &cut : &source));
    text_free(&source);
    text_free(&cut);
    return ok;
}

/** Narrows both versions to `names`. Each need only be in one of them. */
static bool cut_versions(struct page *page, struct text versions[2],
                         char **names)
{
    struct text cuts[2] = {{0}, {0}};
    bool ok = true;

    for (char **name = names; ok && *name != NULL; name++) {
        bool was = cut_symbol(&cuts[0], text_string(&versions[0]), *name);
        bool is = cut_symbol(&cuts[1], text_string(&versions[1]), *name);

        ok = was || is || complain(page, "neither file defines %s", *name);
    }
    for (int i = 0; i < 2; i++) {
        text_free(&versions[i]);
        versions[i] = cuts[i];
    }
    return ok;
}

static bool write_diff(struct page *page, char **words, struct text *block)
{
    struct text versions[2] = {{0}, {0}};
    struct text diff = {0};
    bool is_whole = words[2] == NULL;
    bool ok = load_project_file(page, &versions[0], words[0]) &&
              load_project_file(page, &versions[1], words[1]) &&
              (is_whole || cut_versions(page, versions, words + 2));

    add_diff(&diff, text_string(&versions[0]), text_string(&versions[1]),
             is_whole ? DIFF_CONTEXT : SIZE_MAX);
    ok = ok && (diff.length > 0 || complain(page, "there is no difference"));
    text_add(block, "<sub>");
    add_link(page, block, words[1], words[1]);
    text_add(block, ", against ");
    add_link(page, block, "the version before", words[0]);
    text_add(block, "</sub>\n");
    add_fence(block, "diff", text_string(&diff));
    text_free(&versions[0]);
    text_free(&versions[1]);
    text_free(&diff);
    return ok;
}

/** An exercise's README starts with its title, and has a line for its kind. */
static bool add_exercise(struct page *page, const char *name,
                         struct text *block)
{
    static const char kind_mark[] = "\n- Kind: ";
    struct text path = {0};
    struct text readme = {0};
    struct text label = {0};

    text_printf(&path, "exercises/%s/README.md", name);
    bool ok = load_project_file(page, &readme, path.bytes);
    const char *title = heading_title(text_string(&readme));
    const char *kind = strstr(title, kind_mark);

    text_printf(&label, "%.*s", (int)strcspn(title, "\n"), title);
    text_add(block, "- ");
    add_link(page, block, label.bytes, path.bytes);
    if (kind != NULL) {
        kind += strlen(kind_mark);
        text_printf(block, " (%.*s)", (int)strcspn(kind, "\n"), kind);
    }
    text_printf(block, ": `%s`\n", name);
    text_free(&label);
    text_free(&path);
    text_free(&readme);
    return ok;
}

static bool write_exercises(struct page *page, char **words, struct text *block)
{
    struct text folder = {0};
    struct strings names = {0};

    text_printf(&folder, "%s/exercises", page->root);
    strings_list_folder(&names, folder.bytes, words[0]);
    bool ok = names.count > 0 ||
              complain(page, "no exercise's name starts with %s", words[0]);

    for (size_t i = 0; ok && i < names.count; i++) {
        ok = add_exercise(page, names.items[i], block);
    }
    strings_free(&names);
    text_free(&folder);
    return ok;
}

static bool write_contents(struct page *page, char **words, struct text *block)
{
    const struct markdown *markdown = &page->markdown;

    (void)words;
    for (size_t i = page->line; i < markdown->lines.count; i++) {
        if (heading_level(markdown, i) == 2) {
            text_printf(block, "- [%s](#%s)\n",
                        heading_title(markdown->lines.items[i]),
                        markdown->anchors.items[i]);
        }
    }
    return true;
}

static const struct directive {
    const char *name;
    const char *usage;
    size_t least_words;
    size_t most_words;
    bool (*write)(struct page *page, char **words, struct text *block);
} directives[] = {
    {"listing", "PATH [NAME...]", 1, SIZE_MAX, write_listing},
    {"diff", "OLD NEW [NAME...]", 2, SIZE_MAX, write_diff},
    {"run", "PROGRAM [ARGUMENT...]", 1, SIZE_MAX, write_run},
    {"node", "PATH", 1, 1, write_node},
    {"step", "PROGRAM [ARGUMENT...]", 1, SIZE_MAX, write_step},
    {"exercises", "NN", 1, 1, write_exercises},
    {"contents", "nothing more", 0, 0, write_contents},
};

bool write_block(struct page *page, const struct strings *words,
                 struct text *block)
{
    const char *name = words->items[0];
    size_t count = words->count - 1;

    for (size_t i = 0; i < sizeof directives / sizeof *directives; i++) {
        const struct directive *directive = &directives[i];

        if (strcmp(directive->name, name) != 0) {
            continue;
        }
        if (count < directive->least_words || count > directive->most_words) {
            return complain(page, "%s takes %s", name, directive->usage);
        }
        return directive->write(page, words->items + 1, block);
    }
    return complain(page, "there is no directive called %s", name);
}
