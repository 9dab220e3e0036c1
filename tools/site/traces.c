#include "traces.h"

#include "child.h"
#include "prose.h"

#include <stdio.h>
#include <string.h>

enum {
    TIME_LIMIT_MS = 30000,
    OUTPUT_LIMIT = 1 << 20,
    COLUMNS = 7,
    KIND_COLUMN = 3
};

/** Runs a command with `flags` added. Returns its exit code, or -1. */
static int run(const struct site *site, char **command, const char *flags,
               struct strings *lines)
{
    struct text program = {0};
    struct strings argv = {0};
    struct child child;

    text_printf(&program, "%s/%s", site->bin, *command);
    strings_add(&argv, program.bytes);
    while (*++command != NULL) {
        strings_add(&argv, *command + (**command == '"'));
    }
    strings_split(&argv, flags, " ");
    int error = child_run(&child, (const char *const *)argv.items,
                          (struct child_options){.directory = site->root,
                                                 .input = "/dev/null",
                                                 .timeout_ms = TIME_LIMIT_MS,
                                                 .output_limit = OUTPUT_LIMIT});
    int code = error == 0 && child.end == CHILD_EXITED ? child.code : -1;

    strings_split(lines, text_string(&child.output), "\n");
    child_free(&child);
    strings_free(&argv);
    text_free(&program);
    return code;
}

/** Returns false for a line that is not an event. */
static bool add_row(struct text *html, const char *line)
{
    struct strings cells = {0};

    strings_split(&cells, line, "\t");
    bool is_event = cells.count >= COLUMNS - 1;

    if (is_event) {
        text_add(html, "<tr class=\"");
        add_escaped(html, cells.items[KIND_COLUMN]);
        text_add(html, "\">");
        for (size_t i = 0; i < COLUMNS; i++) {
            text_add(html, "<td>");
            add_escaped(html, i < cells.count ? cells.items[i] : "");
        }
        text_add(html, "\n");
    }
    strings_free(&cells);
    return is_event;
}

static void add_trace(struct page *page, struct text *html, char **command,
                      const char *flags, const char *label)
{
    struct strings lines = {0};
    size_t events = 0;
    int code = run(page->site, command, flags, &lines);

    text_printf(html, "<details data-exit-code=\"%d\"><summary>", code);
    add_escaped(html, label);
    text_add(html, "</summary><table><thead><tr><th>ms<th>turn<th>phase"
                   "<th>event<th>queue<th>due or limit<th>what<tbody>\n");
    for (size_t i = 0; i < lines.count; i++) {
        events += add_row(html, lines.items[i]);
    }
    text_add(html, "</table></details>");
    if (code < 0 || events == 0) {
        report(page->site, "%s %s gave no trace. Is it built?", *command,
               flags);
    }
    strings_free(&lines);
}

static void add_each_order(struct page *page, struct text *html, char **command,
                           const struct strings *orders)
{
    for (size_t i = 0; i < orders->count; i++) {
        char flags[64];

        snprintf(flags, sizeof flags, "--simulate --trace=tsv --order %zu",
                 i + 1);
        add_trace(page, html, command, flags, orders->items[i]);
    }
}

/**
 * The explorer comes late in the book, so a sample has it only when built on
 * the finished library. Sets `explorable` to that program and lists its orders.
 */
static bool is_race(const struct site *site, char **command,
                    struct strings *explorable, struct strings *orders)
{
    struct text program = {0};

    text_printf(&program, "%s%s", *command,
                ends_with(*command, "-final") ? "" : "-final");
    strings_add(explorable, program.bytes);
    text_free(&program);
    while (*++command != NULL) {
        strings_add(explorable, *command);
    }
    return !strings_contain(explorable, "--order") &&
           run(site, explorable->items, "--orders", orders) == 0 &&
           orders->count > 1;
}

void add_step_through(struct page *page, char **command)
{
    struct strings explorable = {0};
    struct strings orders = {0};
    struct text html = {0};

    text_add(&html,
             "<figure class=\"stepper\"><figcaption>Step through <code>");
    add_escaped(&html, *command);
    if (is_race(page->site, command, &explorable, &orders)) {
        text_add(&html, "</code>, a race, on the finished loop</figcaption>");
        add_each_order(page, &html, explorable.items, &orders);
    } else {
        text_add(&html, "</code></figcaption>");
        add_trace(page, &html, command, "--simulate --trace=tsv", "The trace");
    }
    text_add(&html, "</figure>");
    hold_block(page, html.bytes);
    text_free(&html);
    strings_free(&orders);
    strings_free(&explorable);
}
