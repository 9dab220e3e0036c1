#include "directives.h"

#include "coverage.h"
#include "diff.h"
#include "exercise_lists.h"
#include "layers.h"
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

/** A witness opens with its rule, which the reader is to work out. */
static const char *without_rule(const char *source)
{
    for (const char *mark = "// Rule: "; starts_with(source, mark);
         mark = "// ") {
        source += strcspn(source, "\n");
        source += strspn(source, "\n");
    }
    return source;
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
              without_rule(text_string(words[1] != NULL ? &cut : &source)));
    text_free(&source);
    text_free(&cut);
    return ok;
}

/** Two versions of some code, and the file that the older came from. */
struct versions {
    struct text before;   /**< The older code. */
    struct text after;    /**< The newer code. */
    struct text old_path; /**< From the root. */
};

/** Appends `name` as it stood in a file that it has since left, if any. */
static void cut_moved(struct page *page, struct versions *cuts, char **paths,
                      const char *name)
{
    struct text home = {0};
    struct text source = {0};

    if (find_former_home(&home, page->root, paths[0], paths[1], name) &&
        load_project_file(page, &source, home.bytes)) {
        if (cuts->before.length == 0) {
            text_free(&cuts->old_path);
            text_add(&cuts->old_path, home.bytes);
        }
        cut_symbol(&cuts->before, text_string(&source), name);
    }
    text_free(&source);
    text_free(&home);
}

/** Narrows both versions to the names in `words`. Each need be in only one. */
static bool cut_versions(struct page *page, struct versions *versions,
                         char **words)
{
    struct versions cuts = {.old_path = versions->old_path};
    bool ok = true;

    for (char **name = words + 2; ok && *name != NULL; name++) {
        bool was =
            cut_symbol(&cuts.before, text_string(&versions->before), *name);
        bool is = cut_symbol(&cuts.after, text_string(&versions->after), *name);

        if (is && !was) {
            cut_moved(page, &cuts, words, *name);
        }
        ok = was || is || complain(page, "neither file defines %s", *name);
    }
    text_free(&versions->before);
    text_free(&versions->after);
    *versions = cuts;
    return ok;
}

static void add_diff_caption(const struct page *page, struct text *block,
                             const char *old_path, const char *new_path)
{
    struct text label = {0};

    text_add(&label, "the version before");
    if (strcmp(file_name(old_path), file_name(new_path)) != 0) {
        text_printf(&label, ", in %s", file_name(old_path));
    }
    text_add(block, "<sub>");
    add_link(page, block, new_path, new_path);
    text_add(block, ", against ");
    add_link(page, block, label.bytes, old_path);
    text_add(block, "</sub>\n");
    text_free(&label);
}

static bool write_diff(struct page *page, char **words, struct text *block)
{
    struct versions versions = {0};
    struct text diff = {0};
    bool is_whole = words[2] == NULL;

    text_add(&versions.old_path, words[0]);
    bool ok = load_project_file(page, &versions.before, words[0]) &&
              load_project_file(page, &versions.after, words[1]) &&
              (is_whole || cut_versions(page, &versions, words));

    add_diff(&diff, text_string(&versions.before), text_string(&versions.after),
             is_whole ? DIFF_CONTEXT : SIZE_MAX);
    ok = ok && (diff.length > 0 || complain(page, "there is no difference"));
    add_diff_caption(page, block, versions.old_path.bytes, words[1]);
    add_fence(block, "diff", text_string(&diff));
    text_free(&versions.before);
    text_free(&versions.after);
    text_free(&versions.old_path);
    text_free(&diff);
    return ok;
}

static bool write_contents(struct page *page, char **words, struct text *block)
{
    const struct markdown *markdown = &page->markdown;

    (void)words;
    for (size_t i = page->line; i < markdown->lines.count; i++) {
        int level = heading_level(markdown, i);
        const char *line = markdown->lines.items[i];

        if (level == 1 || level == 2) {
            text_printf(block,
                        level == 1 ? "- [**%s**](#%s)\n" : "- [%s](#%s)\n",
                        heading_title(line), markdown->anchors.items[i]);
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
    {"build", "NN-x", 1, 1, write_build},
    {"rest", "NN", 1, 1, write_rest},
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
