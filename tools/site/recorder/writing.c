/* The recording as JSON, and as tables for a reader without scripts. */
#include "recording.h"

#include "../markup.h"
#include "hooks.h"
#include "poller.h"
#include "queue_names.h"
#include "timers.h"
#include "words.h"

#include <inttypes.h>
#include <string.h>

static bool is_unreferenced(const struct item *item)
{
    if (waits_in(item, QUEUE_TIMERS)) {
        return ((const struct timer *)item->subject)->handle.unreferenced;
    }
    if (waits_in(item, QUEUE_WATCHERS)) {
        return ((const struct watcher *)item->subject)->handle.unreferenced;
    }
    return item->queue != NULL &&
           is_among(item->queue,
                    QUEUE_IDLE " " QUEUE_PREPARE " " QUEUE_CHECK) &&
           ((const struct hook *)item->subject)->handle.unreferenced;
}

static void add_surroundings(const struct run *run, struct text *json)
{
    const struct item *timer = hidden_timer(run);
    const char *comma = "";

    if (timer != NULL) {
        text_printf(json, ",\"expiry\":%" PRIu64, timer->due);
    }
    text_add(json, ",\"unreferenced\":[");
    for (size_t i = 0; i < run->item_count; i++) {
        if (run->items[i].name[0] != '\0' && is_unreferenced(&run->items[i])) {
            text_printf(json, "%s%zu", comma, i);
            comma = ",";
        }
    }
    text_add(json, "]");
}

/** A call that is only an argument of the next is no deeper in the program. */
static void add_stack(struct text *json, const struct open_call *call,
                      const struct open_call *below)
{
    const struct open_call *outer = call;

    while (outer != below && strcmp(outer->caller, call->caller) == 0) {
        outer = outer->outer;
    }
    if (outer != below) {
        add_stack(json, outer, below);
        text_add(json, ",");
    }
    if (call != below) {
        text_printf(json, "{\"name\":\"%s\",\"line\":%d}", call->caller,
                    call->line);
    }
}

static void add_movement(const struct run *run, struct text *json,
                         const struct step *step)
{
    const struct item *item = step->item;

    text_printf(json, ",\"item\":%td", item - run->items);
    add_json_string(json, ",\"queue\":", step->queue);
    if (strcmp(step->kind, "add") == 0 && item->due > 0) {
        text_printf(json, ",\"due\":%" PRIu64 ",\"delay\":%" PRIu64, item->due,
                    item->due - (run->core->now - run->origin));
    } else if (strcmp(step->kind, "run") == 0 && item->queue != NULL) {
        text_add(json, ",\"stays\":true");
    }
}

static void add_row(struct run *run, const struct step *step, int line)
{
    const struct core *core = run->core;

    text_printf(
        &run->rows,
        "<tr class=\"%s\"><td>%" PRIu64 " ms, turn %" PRIu64 ", %s<td>%.0d<td>",
        step->kind, core->now - run->origin, core->turn, core->phase, line);
    add_escaped(&run->rows, step->why.bytes);
    text_add(&run->rows, "\n");
}

void write_step(struct run *run, const struct step *step)
{
    const struct core *core = run->core;
    struct text *json = &run->steps;
    int line = step->calls != step->below ? step->calls->line : 0;

    text_printf(json,
                "%s{\"kind\":\"%s\",\"turn\":%" PRIu64 ",\"phase\":\"%s\","
                "\"ms\":%" PRIu64 ",\"line\":%d,\"running\":",
                run->step_count > 0 ? ",\n" : "", step->kind, core->turn,
                core->phase, core->now - run->origin, line);
    if (step->running != NULL) {
        text_printf(json, "%td", step->running - run->items);
    } else {
        text_add(json, "null");
    }
    text_add(json, ",\"stack\":[");
    add_stack(json, step->calls, step->below);
    add_json_string(json, "],\"why\":", step->why.bytes);
    if (step->item != NULL) {
        add_movement(run, json, step);
    }
    add_surroundings(run, json);
    text_add(json, "}");
    if (step->printed != NULL) {
        text_add(&run->output, run->output.length > 0 ? "," : "");
        add_json_string(&run->output, "{\"text\":", step->printed);
        text_printf(&run->output, ",\"error\":false,\"step\":%zu}",
                    run->step_count);
    }
    add_row(run, step, line);
    run->step_count++;
}

static void add_order(struct text *json, const struct run *run, size_t number,
                      int exit_code)
{
    text_printf(json,
                "{\"number\":%zu,\"decides\":\"\",\"notes\":[],"
                "\"truncated\":false,\"exitCode\":%d,\"output\":[%s],"
                "\"steps\":[%s],\"items\":[",
                number, exit_code, text_string(&run->output),
                text_string(&run->steps));
    for (size_t i = 0; i < run->item_count; i++) {
        text_printf(json, "%s{\"id\":%zu,\"kind\":\"%s\",\"line\":%d",
                    i > 0 ? "," : "", i,
                    run->items[i].owner != NULL ? "handle" : "task",
                    run->items[i].line);
        add_json_string(json, ",\"name\":", run->items[i].name);
        text_add(json, "}");
    }
    text_add(json, "]}");
}

static void add_tables(struct text *html, struct run *const *runs, size_t count,
                       const char *source)
{
    text_add(html, "<div class=\"still\"><pre class=\"program\">");
    for (const char *line = source; *line != '\0';) {
        size_t length = strcspn(line, "\n");

        /* The style sheet turns each `i` into a line number. */
        text_add(html, "<i></i>");
        add_escaped_bytes(html, line, length);
        text_add(html, "\n");
        line += length + (line[length] == '\n');
    }
    text_add(html, "</pre>");
    for (size_t i = 0; i < count; i++) {
        text_add(html, "<details class=\"trace\"><summary>Every step");
        if (count > 1) {
            text_printf(html, " of run %zu", i + 1);
        }
        text_printf(html,
                    "</summary><table><thead><tr><th>when<th>line<th>what "
                    "happens<tbody>\n%s</table></details>",
                    text_string(&runs[i]->rows));
    }
    text_add(html, "</div>");
}

int print_runs(struct run *const *runs, size_t count, int exit_code)
{
    struct text source = {0};
    struct text html = {0};

    if (count == 0 || text_load(&source, recorded_path) < 0) {
        fprintf(stderr, "%s made no loop, or cannot be read\n", recorded_path);
        return 1;
    }
    text_normalize(&source);
    text_add(&html, "<!-- recording --><script type=\"application/json\">"
                    "{\"version\":1,\"host\":\"c\",\"verdict\":\"\","
                    "\"refusal\":null");
    add_json_string(&html, ",\"name\":", strrchr(recorded_path, '/') + 1);
    add_json_string(&html, ",\"source\":", source.bytes);
    text_printf(&html, ",\"orderCount\":%zu,\"orders\":[", count);
    for (size_t i = 0; i < count; i++) {
        text_add(&html, i > 0 ? "," : "");
        add_order(&html, runs[i], i + 1, i + 1 == count ? exit_code : 0);
    }
    text_add(&html, "]}</script>");
    add_tables(&html, runs, count, source.bytes);
    printf("%s<!-- end of recording -->\n", html.bytes);
    text_free(&html);
    text_free(&source);
    return 0;
}
