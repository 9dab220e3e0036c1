#include "spoilers.h"

#include "api_links.h"
#include "exercise_card.h"
#include "exercises.h"
#include "pages.h"

#include <string.h>

/** Adds the answer of each build step whose name begins with `prefix`. */
static void list_answers(struct site *site, struct strings *answers,
                         const char *prefix)
{
    struct strings names = {0};

    list_exercises(&names, site->root, prefix);
    for (size_t i = 0; i < names.count; i++) {
        const char *answer = find_step_answer(site, names.items[i]);

        if (answer != NULL) {
            strings_add(answers, answer);
        }
    }
    strings_free(&names);
}

void find_answers(struct site *site)
{
    list_answers(site, &site->answers, "");
}

void withhold_answers(struct page *page, int chapter)
{
    const struct strings *answers = &page->site->answers;

    for (size_t i = 0; i < answers->count; i++) {
        if (chapter == EVERY_CHAPTER ||
            chapter == chapter_of_path(answers->items[i])) {
            strings_add(&page->withheld, answers->items[i]);
        }
    }
}

void release_answer(struct page *page, const char *step)
{
    struct strings released = {0};
    struct strings rest = {0};

    list_answers(page->site, &released, step);
    for (size_t i = 0; i < page->withheld.count; i++) {
        if (!strings_contain(&released, page->withheld.items[i])) {
            strings_add(&rest, page->withheld.items[i]);
        }
    }
    strings_free(&page->withheld);
    page->withheld = rest;
    strings_free(&released);
}

bool open_symbol_link(const struct page *page, struct text *html,
                      const struct definition *definition)
{
    if (definition == NULL) {
        return false;
    }
    if (!strings_contain(&page->withheld, definition->path)) {
        text_add(html, "<a class=\"symbol\" href=\"");
        add_file_address(page, html, definition->path);
        text_printf(html, "#L%zu\">", definition->line);
        return true;
    }
    const struct definition *contract =
        find_contract(page->site, definition, page->chapter);
    struct text path = {0};

    if (contract != NULL) {
        add_contract_path(&path, contract, page->chapter);
        text_add(html, "<a class=\"symbol\" href=\"");
        add_address(page, html, path.bytes);
        text_add(html, "\">");
    }
    text_free(&path);
    return contract != NULL;
}
