/*
 * Turns what the recorder sends into a run like any other. A record is a mark,
 * fields with tabs between them, and a newline. All else is output.
 *
 *   item KIND LINE COLUMN NAME    the next item; no name means "quote the line"
 *   step KIND TURN PHASE MS LINE RUNNING ITEM QUEUE NUMBER WHY [NAME LINE]...
 *   print CALL ASKED REASON KIND...   a step that owns the output until...
 *   printed                       ...this
 *   unreferenced ITEM FLAG
 *   busy LINE TITLE, idle         a callback begins, and ends
 *   note KEY LINE TEXT            replaces the note of that key
 *   stop LINE CAUSE               what ends the run, or keeps it from beginning
 */
#include "live/live.h"

#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum {
    LONGEST_PRINT = 64 * 1024
};

double own_time(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

/** Returns the next field, or "" once there is none. */
static char *take_field(char **fields)
{
    char *field = *fields;

    *fields += strcspn(field, "\t");
    if (**fields != '\0') {
        *(*fields)++ = '\0';
    }
    return field;
}

static int take_number(char **fields)
{
    return (int)strtol(take_field(fields), NULL, 10);
}

static uint64_t take_count(char **fields)
{
    return strtoul(take_field(fields), NULL, 10);
}

static struct cause *take_item(struct recording *recording, char **fields)
{
    uint64_t id = take_count(fields);

    return id < recording->items.count ? recording->items.items[id] : NULL;
}

static void add_item(struct recording *recording, char *fields)
{
    struct cause *item = arena_new(&recording->arena, sizeof *item);

    item->call = take_field(&fields);
    item->source = same_text(item->call, "await") ? FROM_AWAIT : FROM_TICK;
    item->at.line = take_number(&fields);
    item->at.column = take_number(&fields);
    item->detail = *fields != '\0' ? fields : NULL;
    APPEND(&recording->arena, &recording->items, item);
    item->number = (int)recording->items.count;
}

static struct step take_step(struct live *live, struct arena *arena,
                             char *fields)
{
    struct recording *recording = &live->survey.first.vm.recording;
    const char *kind = take_field(&fields);
    struct step step = {.stack =
                            arena_new(arena, MOST_CALLS * sizeof *step.stack)};

    while (step.kind < STEP_END && !same_text(step_names[step.kind], kind)) {
        step.kind++;
    }
    step.moment.turn = live->latest.turn = take_count(&fields);
    step.moment.phase = take_field(&fields);
    /* A callback's start is sent late, if at first it seemed of no interest. */
    step.moment.ms = take_count(&fields);
    step.moment.ms = live->latest.ms =
        step.moment.ms > live->latest.ms ? step.moment.ms : live->latest.ms;
    step.line = take_number(&fields);
    step.running = take_item(recording, &fields);
    step.moment.cause = step.item = take_item(recording, &fields);
    step.moment.queue = step.queue = take_field(&fields);
    step.ms = (int64_t)take_count(&fields);
    step.why = take_field(&fields);
    for (; *fields != '\0' && step.depth < MOST_CALLS; step.depth++) {
        step.stack[step.depth].name = take_field(&fields);
        step.stack[step.depth].line = take_number(&fields);
    }
    return step;
}

long live_add_step(struct live *live, struct step step)
{
    struct vm *vm = &live->survey.first.vm;

    if (!is_recording(vm) || (step.kind <= STEP_REMOVE && step.item == NULL)) {
        live->dropped_steps++;
        return -1;
    }
    if (step.kind <= STEP_REMOVE) {
        step.item->fate = step.kind == STEP_ADD ? QUEUED : RAN;
    }
    if (step.kind == STEP_ADD) {
        step.item->delay = (uint32_t)step.ms;
        step.ms += (int64_t)step.moment.ms;
        step.text = step.item->call;
    }
    return keep_step(&vm->recording, step);
}

/** A callback's reason follows the last of its prints. */
static void give_reason(struct live *live)
{
    if (live->owed != NULL) {
        write_reason(&live->page, live->owed);
        live->owed = NULL;
    }
}

/** Output that no record announced went round `process.stdout` and `stderr`. */
static struct row stray_row(const struct live *live, bool is_error)
{
    static const char reason[] =
        "Node itself, a child or a direct write printed this, so its callback "
        "is not known.";
    struct moment moment = {live->latest.ms, live->latest.turn, "?", "?",
                            .callback = 0};

    return (struct row){{.kind = STEP_PRINT, .why = reason, .moment = moment},
                        is_error,
                        "-",
                        reason};
}

static void add_print(struct live *live, const char *bytes, size_t size,
                      struct row row)
{
    struct run *run = &live->survey.first;
    struct print print = {.is_error = row.is_error, .moment = row.step.moment};
    bool has_begun = run->vm.recording.items.count > 0;

    if (!has_begun || (live->mode != MODE_REPORT && isatty(STDERR_FILENO))) {
        fwrite(bytes, 1, size, stderr);
    }
    if (!has_begun) {
        return;
    }
    run->printed_bytes += size;
    if (run->prints.count >= MAX_RECORDED || run->printed_bytes > MAX_OUTPUT) {
        live->dropped_prints++;
        return;
    }
    print.text = from_utf8(&run->vm.arena, bytes, size);
    print.step = live_add_step(live, row.step);
    if (live->mode == MODE_REPORT) {
        if (run->prints.count == 0) {
            write_heading(&live->page);
        } else if (run->prints.items[run->prints.count - 1].moment.callback !=
                   print.moment.callback) {
            give_reason(live);
        }
        write_row(&live->page, &print, row.asked);
        live->owed = row.reason;
    }
    APPEND(&run->vm.arena, &run->prints, print);
}

/** Returns the length of UTF-8 text, less a last character that is cut off. */
static size_t whole_length(const struct text *text)
{
    static const unsigned char first_needing_more[] = {0xC0, 0xE0, 0xF0};

    for (size_t i = 0; i < sizeof first_needing_more && i < text->length; i++) {
        size_t at = text->length - 1 - i;
        unsigned char byte = (unsigned char)text->bytes[at];

        if ((byte & 0xC0) != 0x80) {
            return byte >= first_needing_more[i] ? at : text->length;
        }
    }
    return text->length;
}

static void end_output(struct live *live, bool is_error)
{
    struct text *output = &live->output[is_error];

    if (output->length == 0) {
        return;
    }
    struct row row = !is_error && live->row.reason != NULL
                         ? live->row
                         : stray_row(live, is_error);
    struct text *text = &live->split[row.is_error];

    text_append(text, output->bytes, output->length);
    output->length = 0;

    size_t size = whole_length(text);

    if (size > 0) {
        add_print(live, text->bytes, size, row);
    }
    text->length -= size;
    memmove(text->bytes, text->bytes + size, text->length);
}

static void set_answer(struct live *live, char *fields)
{
    const char *key = take_field(&fields);
    int line = take_number(&fields);
    size_t i = 0;

    while (i < live->answers.count &&
           !same_text(live->answers.items[i].key, key)) {
        i++;
    }
    if (i == live->answers.count) {
        APPEND(&live->survey.arena, &live->answers,
               (struct answer_so_far){.key = or_exit(strdup(key))});
    }
    struct answer_so_far *answer = &live->answers.items[i];

    free(answer->text);
    answer->text = or_exit(strdup(fields));
    answer->line = line;
}

/** Only what the recording keeps goes in its arena, so memory is bounded. */
static void take_record(struct live *live, const char *bytes, size_t size)
{
    struct run *run = &live->survey.first;
    bool is_kept =
        starts_with(bytes, "print\t")
            ? live->dropped_prints == 0
            : (starts_with(bytes, "step\t") || starts_with(bytes, "item\t")) &&
                  is_recording(&run->vm);
    struct arena *arena = is_kept ? &run->vm.recording.arena : &live->scratch;
    char *fields =
        arena_printf(arena, "%s", from_utf8(&live->scratch, bytes, size));
    const char *type = take_field(&fields);

    if (same_text(type, "item") && is_kept) {
        run->puzzle->setting.is_module |= starts_with(fields, "module\t");
        add_item(&run->vm.recording, fields);
    } else if (same_text(type, "step")) {
        live_add_step(live, take_step(live, arena, fields));
    } else if (same_text(type, "print")) {
        size_t callback = take_count(&fields);

        live->row.asked = take_field(&fields);
        live->row.reason = take_field(&fields);
        live->row.step = take_step(live, arena, fields);
        live->row.step.moment.callback = callback;
        live->row.is_error = live->row.step.ms != 0;
    } else if (same_text(type, "unreferenced")) {
        struct cause *item = take_item(&run->vm.recording, &fields);

        if (item != NULL) {
            item->is_unreferenced = take_number(&fields) != 0;
        }
    } else if (is_among(type, "busy idle")) {
        give_reason(live);
        live->busy_line = take_number(&fields);
        live->busy_since = own_time();
        live->busy.length = 0;
        text_add(&live->busy, fields);
    } else if (same_text(type, "note")) {
        set_answer(live, fields);
    } else if (same_text(type, "stop")) {
        live->stop.line = take_number(&fields);
        live->stop.text = arena_printf(&run->vm.arena, "%s", fields);
    }
}

/** Takes the output or the record at `at`. Returns 0 if there is more to come.
 */
static size_t take_next(struct live *live, const char *at, size_t size)
{
    size_t mark_size = strlen(live->mark);

    if (memcmp(at, live->mark, size < mark_size ? size : mark_size) != 0) {
        const char *next = memchr(at + 1, *live->mark, size - 1);

        size = next != NULL ? (size_t)(next - at) : size;
        text_append(&live->output[false], at, size);
        return size;
    }
    const char *end = memchr(at, '\n', size);

    if (end == NULL) {
        return 0;
    }
    end_output(live, false);
    live->row.reason = NULL;
    arena_free(&live->scratch);
    take_record(live, at + mark_size, (size_t)(end - at) - mark_size);
    return (size_t)(end - at) + 1;
}

void live_begin(struct live *live, struct puzzle *puzzle, enum mode mode,
                const char *mark)
{
    struct survey *survey = &live->survey;

    *live = (struct live){
        .mode = mode,
        .page.file = stdout,
        .mark = mark,
        .survey = {.puzzle = puzzle, .order_count = 1, .first.puzzle = puzzle}};
    survey->first.vm.recording.is_on = true;
    APPEND(&survey->arena, &survey->findings, (struct finding){.output = ""});
}

void live_hear(struct live *live, const char *bytes, size_t size, bool is_error)
{
    struct text *unread = &live->unread;
    const struct text *output = &live->output[is_error];
    size_t taken = 0;

    text_append(is_error ? &live->output[true] : unread, bytes, size);
    for (size_t more = 1; more > 0 && taken < unread->length; taken += more) {
        more = take_next(live, unread->bytes + taken, unread->length - taken);
    }
    if (taken > 0) {
        unread->length -= taken;
        memmove(unread->bytes, unread->bytes + taken, unread->length + 1);
    }
    if (output->length >= LONGEST_PRINT ||
        (output->length > 0 && output->bytes[output->length - 1] == '\n')) {
        end_output(live, is_error);
    }
    fflush(stdout);
    arena_free(&live->page.arena);
}

int live_report(struct live *live, int status)
{
    for (int is_error = 0; is_error < 2; is_error++) {
        const struct text *rest = &live->split[is_error];

        end_output(live, is_error);
        if (rest->length > 0) {
            add_print(live, rest->bytes, rest->length,
                      stray_row(live, is_error));
        }
    }
    if (live->survey.first.vm.recording.items.count == 0) {
        fprintf(stderr, "explain: --live: %s\n",
                live->stop.text != NULL
                    ? live->stop.text
                    : "Node ended before the recording began");
        return REFUSED;
    }
    give_reason(live);
    live_conclude(live, status);
    return 0;
}

void live_free(struct live *live)
{
    for (size_t i = 0; i < live->answers.count; i++) {
        free(live->answers.items[i].key);
        free(live->answers.items[i].text);
    }
    text_free(&live->unread);
    text_free(&live->output[false]);
    text_free(&live->output[true]);
    text_free(&live->split[false]);
    text_free(&live->split[true]);
    text_free(&live->busy);
    arena_free(&live->scratch);
    arena_free(&live->page.arena);
    survey_free(&live->survey);
}
