/* The recording, as recording.md describes it. */
#include "report/report.h"

#include <inttypes.h>

enum {
    LONGEST_NAME = 44
};

void write_json_string(FILE *file, const char *before, const char *text)
{
    fprintf(file, "%s\"", before);
    while (*text != '\0') {
        unsigned unit = next_unit(&text);

        if (unit == '\n' || unit == '"' || unit == '\\') {
            fprintf(file, "\\%c", unit == '\n' ? 'n' : (int)unit);
        } else if (unit < ' ' || unit > '~' || strchr("<>&", (int)unit)) {
            fprintf(file, "\\u%04x", unit);
        } else {
            fputc((int)unit, file);
        }
    }
    fputc('"', file);
}

static const char *source_at(const char *source, struct position at)
{
    for (int line = 1; line < at.line && strchr(source, '\n'); line++) {
        source = strchr(source, '\n') + 1;
    }
    return skip_units(source, (size_t)at.column - 1);
}

/** Returns where the code of an unnamed function begins, or else `text`. */
static const char *skip_heading(const char *text)
{
    const char *at = skip_blanks(text + (starts_with(text, "async ") ? 6 : 0));
    bool has_keyword = starts_with(at, "function");

    at = skip_blanks(at + (has_keyword ? strlen("function") : 0));
    at = skip_blanks(*at == '('
                         ? at + strcspn(at, ")") + (strchr(at, ')') != NULL)
                         : at + strcspn(at, " =(,)"));
    if (starts_with(at, "=>")) {
        at = skip_blanks(at + 2);
    } else if (!has_keyword || *at != '{') {
        return text;
    }
    return *at == '{' && *skip_blanks(at + 1) != '}' ? skip_blanks(at + 1) : at;
}

/** Quotes the source as far as the end of an argument or a statement. */
static const char *quote_source(struct page *page, const char *text)
{
    struct text name = arena_text(&page->arena);
    unsigned quote = 0;
    int depth = 0;

    for (size_t width = 0; *text != '\0' && width < LONGEST_NAME; width++) {
        unsigned character = next_character(&text);
        bool is_mark = quote == 0 && character > 0 && character < 0x80;

        depth += is_mark && strchr("([{", (int)character);
        depth -= is_mark && strchr(")]}", (int)character);
        if (is_mark &&
            (depth < 0 ||
             (depth == 0 &&
              (strchr(",;\n", (int)character) ||
               (character == '.' && ends_with(text_string(&name), ")")))))) {
            break;
        }
        quote = is_mark && strchr("'\"`", (int)character) ? character
                : character == quote                      ? 0
                                                          : quote;
        text = is_white_space(character) ? skip_blanks(text) : text;
        build_character(&name, is_white_space(character) ? ' ' : character);
        text_add(&name, width + 1 == LONGEST_NAME ? "…" : "");
    }
    return text_string(&name);
}

/** Names a callback by its code, or by the call or await that asked for it. */
static const char *name_item(struct page *page, const struct puzzle *puzzle,
                             const struct cause *item)
{
    if (item->source == FROM_PROMISE_JOB || item->at.line == 0 ||
        item->source >= FROM_BEFORE_EXIT ||
        is_among(item->call, "refresh MutationObserver")) {
        return item->at.line > 0 ? item->call : noun_of(item);
    }
    if (item->is_own && is_drained(item->source)) {
        return "(inside a built-in)";
    }
    const char *call = source_at(puzzle->source, item->at);
    const char *bracket = call + strcspn(call, "(\n");
    bool has_callback = !item->is_own && *bracket == '(' &&
                        item->source != FROM_AWAIT &&
                        item->source != FROM_THENABLE &&
                        item->source != FROM_FILE && item->source != FROM_HASH;
    const char *name =
        has_callback
            ? quote_source(page, skip_heading(skip_blanks(bracket + 1)))
            : "";

    return *name != '\0' ? name : quote_source(page, call);
}

/** Callbacks from one place in the source are told apart by what they print. */
static const char *label_item(struct page *page, const struct run *run,
                              const struct cause *item)
{
    const char *name = name_item(page, run->puzzle, item);
    const char *mark = mark_of(page, run, item);

    return mark != NULL ? SAY(page, "%s: %s", mark, name) : name;
}

static void write_items(struct page *page, const struct run *run)
{
    const struct causes *items = &run->vm.recording.items;

    for (size_t i = 0; i < items->count; i++) {
        const struct cause *item = items->items[i];
        bool is_live = run->puzzle->setting.is_live;

        fprintf(page->file, "%s\n{\"id\":%zu,\"line\":%d", i > 0 ? "," : "", i,
                item->at.line);
        write_json_string(page->file, ",\"kind\":",
                          is_live                            ? item->call
                          : item->source == FROM_MODULE      ? "module"
                          : item->source >= FROM_BEFORE_EXIT ? "listener"
                                                             : noun_of(item));
        write_json_string(page->file, ",\"name\":",
                          is_live && item->detail != NULL
                              ? item->detail
                              : label_item(page, run, item));
        fputc('}', page->file);
    }
}

static void write_step(struct page *page, const struct run *run,
                       const struct step *step)
{
    FILE *file = page->file;

    fprintf(file,
            "\n{\"kind\":\"%s\",\"turn\":%" PRIu64
            ",\"phase\":\"%s\",\"ms\":%" PRIu64 ",\"line\":%d,\"running\":%s",
            step_names[step->kind], step->moment.turn, step->moment.phase,
            step->moment.ms, step->line,
            step->running != NULL ? SAY(page, "%d", step->running->number - 1)
                                  : "null");
    if (step->kind <= STEP_REMOVE) {
        fprintf(file, ",\"item\":%d,\"queue\":\"%s\"", step->item->number - 1,
                step->queue);
    }
    if (step->kind == STEP_ADD && same_text(step->queue, QUEUE_TIMEOUTS)) {
        fprintf(file, ",\"delay\":%" PRIu32 ",\"due\":%" PRId64,
                step->item->delay, step->ms);
    } else if (step->kind == STEP_ADD && same_text(step->queue, QUEUE_POOL)) {
        write_json_string(file, ",\"job\":", step->text);
    } else if (step->kind == STEP_WAIT) {
        fprintf(file, ",\"timeout\":%" PRId64, step->ms);
    }
    if (step->expiry > 0) {
        fprintf(file, ",\"expiry\":%" PRIu64, step->expiry);
    }
    for (size_t i = 0; i < step->unreferenced.count; i++) {
        fprintf(file, "%s%d%s", i == 0 ? ",\"unreferenced\":[" : ",",
                step->unreferenced.items[i]->number - 1,
                i + 1 == step->unreferenced.count ? "]" : "");
    }
    write_json_string(file, ",\"why\":", tell_step(page, run, step));
    fputs(",\"stack\":[", file);
    for (size_t i = step->depth; i > 0; i--) {
        write_json_string(file, "{\"name\":", step->stack[i - 1].name);
        fprintf(file, ",\"line\":%d}%s", step->stack[i - 1].line,
                i > 1 ? "," : "");
    }
    fputs("]}", file);
}

const char *tell_crash(struct page *page, const struct run *run)
{
    const char *text = run->crash != NULL ? run->crash : "\n";

    return SAY(page, "%.*s (line %d)\n", (int)strlen(text) - 1, text,
               run->crash_line);
}

/** An uncaught error is output too, and the last step prints it. */
static struct print print_of_crash(struct page *page, const struct run *run)
{
    const struct recording *recording = &run->vm.recording;

    return (struct print){.text = tell_crash(page, run),
                          .is_error = true,
                          .step = recording->is_cut_short
                                      ? -1
                                      : (long)recording->steps.count - 1};
}

/** A line belongs to the print that ends it. Returns whether any was cut. */
static bool write_lines(struct page *page, const struct run *run)
{
    struct text lines[] = {arena_text(&page->arena), arena_text(&page->arena)};
    size_t count = 0;
    bool is_cut = false;
    struct print crash = print_of_crash(page, run);

    for (size_t i = 0; i < run->prints.count + (run->crash != NULL); i++) {
        const struct print *print =
            i < run->prints.count ? &run->prints.items[i] : &crash;
        struct text *line = &lines[print->is_error];

        for (const char *text = print->text; *text != '\0';) {
            size_t size = strcspn(text, "\n");

            text_append(line, text, size);
            text += size;
            if (*text == '\0' && i + 1 < run->prints.count) {
                break;
            }
            if (count++ == MAX_RECORDED) {
                return true;
            }
            char *end = (char *)skip_units(line->bytes, LONGEST_LINE);

            is_cut |= *end != '\0';
            *end = '\0';
            write_json_string(
                page->file,
                count > 1 ? ",\n{\"text\":" : "\n{\"text\":", line->bytes);
            fprintf(page->file, ",\"error\":%s,\"step\":%ld}",
                    print->is_error ? "true" : "false", print->step);
            line->length = 0;
            text += *text == '\n';
        }
    }
    return is_cut;
}

static void write_order(struct page *page, const struct selection *selection,
                        size_t index)
{
    struct survey *survey = selection->survey;
    const struct run *run = replay_for_player(page, survey, index);
    const struct recording *recording = &run->vm.recording;
    FILE *file = page->file;

    fprintf(file, "\n{\"number\":%zu,\"exitCode\":%s", index + 1,
            run->result < 0 ? "null" : SAY(page, "%d", run->result));
    write_json_string(file, ",\"decides\":",
                      selection->puzzle->driver != NULL
                          ? "if the services answer in this order"
                          : tell_condition(page, survey, index, " and "));
    fputs(",\"output\":[", file);

    bool is_cut = write_lines(page, run) || recording->is_cut_short;

    fprintf(file, "],\"truncated\":%s,\"items\":[", is_cut ? "true" : "false");
    write_items(page, run);
    fputs("],\"steps\":[", file);
    for (size_t i = 0; i < recording->steps.count; i++) {
        fputs(i > 0 ? "," : "", file);
        write_step(page, run, &recording->steps.items[i]);
    }
    fputs("],\"notes\":[", file);
    if (selection->verdict == NULL) {
        gather_notes(page, survey, run);
    }
    for (size_t i = 0; i < page->notes.count; i++) {
        fprintf(file, "%s\n{\"line\":%d", i > 0 ? "," : "",
                page->notes.items[i].line);
        write_json_string(file, ",\"text\":",
                          SAY(page, "%.4000s", page->notes.items[i].text));
        fputc('}', file);
    }
    fputs("]}", file);
}

const char *verdict_of(struct page *page, const struct selection *selection)
{
    const struct survey *survey = selection->survey;

    return selection->verdict != NULL ? selection->verdict
           : survey != NULL && survey->first.result >= 0
               ? tell_verdict(page, survey)
               : "";
}

void write_json(struct page *page, const struct selection *selection)
{
    const struct puzzle *puzzle = selection->puzzle;
    const struct refusal *refusal = &selection->refusal;
    struct survey *survey = selection->survey;
    FILE *file = page->file;

    write_json_string(
        file, "{\"version\":1,\"name\":", strrchr(puzzle->path, '/') + 1);
    write_json_string(file, ",\"host\":",
                      puzzle->setting.in_browser  ? "browser"
                      : puzzle->setting.is_module ? "module"
                                                  : "commonjs");
    write_json_string(file, ",\n\"source\":", puzzle->source);
    write_json_string(file, ",\n\"verdict\":", verdict_of(page, selection));
    if (refusal->message != NULL) {
        write_json_string(file, ",\"refusal\":{\"message\":", refusal->message);
        fprintf(file, ",\"line\":%d,\"column\":%d,\"limit\":%s}",
                refusal->at.line, refusal->at.column,
                selection->is_limit ? "true" : "false");
    } else {
        fputs(",\"refusal\":null", file);
    }
    fprintf(file, ",\"orderCount\":%zu,\"orders\":[",
            survey != NULL ? survey->order_count : 0);
    for (size_t i = selection->first; i < selection->end; i++) {
        fputs(i > selection->first ? "," : "", file);
        write_order(page, selection, i);
    }
    fputs("],\"files\":[", file); /* Last, as the notes may read more. */
    for (size_t i = 0; i < puzzle->read.count; i++) {
        write_json_string(file, i > 0 ? "," : "", puzzle->read.items[i]);
    }
    fprintf(file, "]%s}\n", puzzle->setting.is_live ? ",\"live\":true" : "");
}
