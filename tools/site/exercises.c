#include "exercises.h"

#include "blocks.h"
#include "definitions.h"
#include "exercise_card.h"
#include "highlight.h"
#include "pages.h"
#include "playground.h"
#include "prose.h"

#include <stdlib.h>
#include <string.h>

static void add_fold(struct page *page, const char *summary,
                     const char *markdown)
{
    struct text fold = {0};

    text_printf(&fold, "<details><summary>%s</summary>\n%s\n</details>",
                summary, markdown);
    add_markdown(page, fold.bytes);
    text_free(&fold);
}

/** Folds each `## Hint N` of the exercise's hints.md. */
static void add_hints(struct page *page)
{
    struct text text = {0};
    struct text source = {0};
    struct strings hints = {0};

    text_printf(&text, "%shints.md", page->folder.bytes);
    load_project_text(page->site, &source, text.bytes);
    strings_split(&hints, text_string(&source), "## Hint ");
    add_section(page, "hints", "If you are stuck");
    for (size_t i = 1; i < hints.count; i++) {
        text_free(&text);
        text_printf(&text, "Hint %zu", i);
        add_fold(page, text.bytes,
                 hints.items[i] + strcspn(hints.items[i], "\n"));
    }
    strings_free(&hints);
    text_free(&source);
    text_free(&text);
}

/** Folds the file `folder``file`, if there is one. */
static void add_folded_file(struct page *page, const char *summary,
                            const char *folder, const char *file)
{
    struct text path = {0};
    struct text html = {0};

    text_printf(&path, "%s%s", folder, file);
    if (project_has(page->site, path.bytes)) {
        text_add(&html, "<details><summary>");
        add_escaped(&html, summary);
        text_add(&html, "</summary>");
        add_file_listing(page, &html, path.bytes, false);
        text_add(&html, "</details>");
        hold_block(page, html.bytes);
    }
    text_free(&html);
    text_free(&path);
}

/** Folds a solution's README, if it has one. Its links start from there. */
static void add_reasoning(struct page *page, struct text solution_folder)
{
    struct text own_folder = page->folder;
    struct text path = {0};
    struct text readme = {0};

    text_printf(&path, "%sREADME.md", solution_folder.bytes);
    if (load_source(&readme, page->site->root, path.bytes)) {
        const char *text = text_string(&readme);

        page->folder = solution_folder;
        add_fold(page, "The reasoning",
                 text + (*text == '#' ? strcspn(text, "\n") : 0));
        page->folder = own_folder;
    }
    text_free(&readme);
    text_free(&path);
}

/** A build step's solution is its chapter's file of the same name. */
static void add_solution(struct page *page, const char *name, const char *file)
{
    const char *in_chapter = find_step_answer(page->site, name);
    struct text folder = {0};

    strings_free(&page->withheld);
    text_printf(&folder, "solutions/%s/", name);
    add_folded_file(page, "The solution", folder.bytes, file);
    if (in_chapter != NULL) {
        add_folded_file(page, "The solution", "", in_chapter);
    }
    add_reasoning(page, folder);
    text_free(&folder);
}

static void load_readme(struct site *site, struct text *readme,
                        const char *name)
{
    struct text path = {0};

    text_printf(&path, "exercises/%s/README.md", name);
    load_project_text(site, readme, path.bytes);
    text_free(&path);
}

/** Appends the file that a README names, if it names one. */
static void add_named_file(struct site *site, struct text *file,
                           const char *name)
{
    struct text readme = {0};

    load_readme(site, &readme, name);
    add_exercise_field(file, "", text_string(&readme), "File");
    replace_all(file, "`", "");
    text_free(&readme);
}

const char *find_step_answer(struct site *site, const char *name)
{
    struct text file = {0};

    add_named_file(site, &file, name);
    const char *answer =
        find_source(site, text_string(&file), (int)strtol(name, NULL, 10));

    text_free(&file);
    return answer;
}

static void find_file_to_edit(struct page *page, struct text *file,
                              const char *name)
{
    static const char *const usual[] = {"exercise.c", "exercise.js"};

    add_named_file(page->site, file, name);
    for (size_t i = 0; i < sizeof usual / sizeof *usual; i++) {
        struct text path = {0};

        text_printf(&path, "%s%s", page->folder.bytes, usual[i]);
        if (file->length == 0 && project_has(page->site, path.bytes)) {
            text_add(file, usual[i]);
        }
        text_free(&path);
    }
    text_add(file, file->length == 0 ? "answer.txt" : "");
}

static void add_turn_to_exercise(struct page *page, const char *relation,
                                 const char *name)
{
    struct text path = {0};
    struct text address = {0};
    struct text readme = {0};
    struct text title = {0};

    text_printf(&path, "exercises/%s/README.md", name);
    add_file_address(page, &address, path.bytes);
    load_readme(page->site, &readme, name);
    add_exercise_title(&title, text_string(&readme));
    add_turn(&page->turns, relation, address.bytes, text_string(&title));
    text_free(&title);
    text_free(&readme);
    text_free(&address);
    text_free(&path);
}

/** Leads back to the section of the book that first sends the reader here. */
static void add_turn_to_book(struct page *page)
{
    const struct markdown *book = &page->site->book;
    struct text target = {0};
    struct text address = {0};
    size_t heading = 0;

    for (size_t i = 0; i < book->lines.count && target.length == 0; i++) {
        heading = heading_level(book, i) > 0 ? i : heading;
        if (strstr(book->lines.items[i], page->folder.bytes) != NULL &&
            strchr("->", book->lines.items[i][0]) != NULL) {
            text_printf(&target, "../../book.md#%s",
                        book->anchors.items[heading]);
            add_target_address(page, &address, target.bytes);
            add_turn(&page->turns, "up", address.bytes,
                     heading_title(book->lines.items[heading]));
        }
    }
    text_free(&address);
    text_free(&target);
}

static void add_turns(struct page *page, const char *name)
{
    struct strings names = {0};
    size_t index = 0;

    list_exercises(&names, page->site->root, "");
    while (index < names.count && strcmp(names.items[index], name) != 0) {
        index++;
    }
    if (index > 0) {
        add_turn_to_exercise(page, "prev", names.items[index - 1]);
    }
    add_turn_to_book(page);
    if (index + 1 < names.count) {
        add_turn_to_exercise(page, "next", names.items[index + 1]);
    }
    strings_free(&names);
}

void add_exercise_help(struct page *page, const char *name)
{
    const char *folder = page->folder.bytes;
    struct text file = {0};
    struct text commands = {0};

    find_file_to_edit(page, &file, name);
    add_section(page, "your-turn", "Your turn");
    bool has_desk = add_exercise_desk(page, name, file.bytes);

    text_printf(&commands,
                "%s `%s%s`, and then have it graded:\n"
                "```console\n$ build/bin/learn check %s\n```\n",
                has_desk ? "Or, in a clone of the book, edit" : "Edit", folder,
                file.bytes, name);
    add_markdown(page, commands.bytes);
    add_folded_file(page, "exercise.h", folder, "exercise.h");
    if (!has_desk && !ends_with(file.bytes, ".txt")) {
        add_folded_file(page, file.bytes, folder, file.bytes);
    }
    add_hints(page);
    add_solution(page, name, file.bytes);
    add_turns(page, name);
    text_free(&commands);
    text_free(&file);
}
