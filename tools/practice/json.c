#include "practice.h"

#include "drill.h"
#include "incident.h"
#include "mark.h"
#include "report/report.h"

#include <inttypes.h>

/** An object that is being written. It must not move. */
struct json {
    FILE *file;
    char *bytes;
    size_t size;
};

static void json_open(struct json *json)
{
    json->file = or_exit(open_memstream(&json->bytes, &json->size));
}

static char *json_close(struct json *json)
{
    fputs("}\n", json->file);
    fclose(json->file);
    return json->bytes;
}

static void put_span(struct json *json, const char *before, const char *text,
                     size_t length)
{
    struct arena arena = {0};

    write_json_string(json->file, before, from_utf8(&arena, text, length));
    arena_free(&arena);
}

static void put_string(struct json *json, const char *before, const char *text)
{
    put_span(json, before, text, strlen(text));
}

static void put_text(struct json *json, const char *name,
                     const struct text *text)
{
    fprintf(json->file, ",\"%s\":", name);
    put_span(json, "", text_string(text), text->length);
}

static void put_list(struct json *json, const char *name,
                     const struct strings *list)
{
    fprintf(json->file, ",\"%s\":[", name);
    for (size_t i = 0; i < list->count; i++) {
        put_string(json, i > 0 ? "," : "", list->items[i]);
    }
    fputc(']', json->file);
}

static void open_mark(struct json *json, const struct mark *mark,
                      const char *text)
{
    static const char *const results[] = {"right",    "wrong", "incomplete",
                                          "unspaced", "empty", "unknown"};

    json_open(json);
    put_string(json, "{\"result\":", results[mark->result]);
    put_string(json, ",\"text\":", text);
}

char *mark_key_json(const char *guess, const char *key)
{
    struct strings outputs = key_outputs(key);
    struct mark mark = mark_guess(guess, &outputs, EVERY_ORDER, "");
    bool needs_rule =
        mark.result == MARK_WRONG || mark.result == MARK_INCOMPLETE;
    struct text rule = key_rule(needs_rule ? key : "");
    const char *read = text_string(&mark.guess);
    struct json json;

    open_mark(&json, &mark, mark_sentence(&mark));
    put_text(&json, "rule", &rule);
    put_span(&json, ",\"agreed\":", read, mark.agreed);
    put_string(&json, ",\"rest\":", read + mark.agreed);
    text_free(&rule);
    mark_free(&mark);
    strings_free(&outputs);
    return json_close(&json);
}

static void open_review(struct json *json, const struct review *review)
{
    const struct mark *mark = &review->mark;

    open_mark(json, mark, text_string(&review->text));
    fprintf(json->file, ",\"order\":%zu,\"orderCount\":%zu,\"line\":%zu",
            review->orders.count > 0 ? mark->order + 1 : 0,
            review->orders.count,
            mark->result == MARK_WRONG ? mark->line + 1 : 0);
}

char *mark_program_json(const char *guess, const char *source,
                        const char *flags)
{
    struct review review = review_guess(guess, source, flags, ANY_ORDER);
    struct json json;

    open_review(&json, &review);
    review_free(&review);
    return json_close(&json);
}

char *incident_json(const char *answer, const char *checker)
{
    struct incident incident = incident_grade(answer, checker);
    struct json json;

    json_open(&json);
    put_string(&json, "{\"result\":", incident_results[incident.result]);
    put_text(&json, "summary", &incident.summary);
    put_text(&json, "rule", &incident.rule);
    put_text(&json, "scenario", &incident.scenario);
    put_list(&json, "story", &incident.story);
    put_text(&json, "problem", &incident.problem);
    put_text(&json, "printed", &incident.printed);
    fprintf(json.file, ",\"line\":%d,\"recording\":%s", incident.line,
            incident.recording.length > 0 ? incident.recording.bytes : "null");
    incident_free(&incident);
    return json_close(&json);
}

char *drill_puzzle_json(uint32_t seed)
{
    struct drill_puzzle puzzle = drill_make(seed);
    struct json json;

    json_open(&json);
    fprintf(json.file, "{\"seed\":%" PRIu32 ",\"level\":%d,\"isRace\":%s", seed,
            level_of(seed), puzzle.is_race ? "true" : "false");
    put_string(&json, ",\"topic\":", topic_name(topic_of(seed)));
    put_string(&json, ",\"question\":", puzzle.question);
    put_text(&json, "source", &puzzle.source);
    text_free(&puzzle.source);
    return json_close(&json);
}

char *drill_mark_json(const char *guess, uint32_t seed)
{
    struct drill_puzzle puzzle = drill_make(seed);
    struct review review = drill_mark(guess, &puzzle);
    struct text entry = drill_entry(seed, &review.mark);
    struct json json;

    open_review(&json, &review);
    put_list(&json, "orders", &review.orders);
    put_text(&json, "entry", &entry);
    text_free(&entry);
    review_free(&review);
    text_free(&puzzle.source);
    return json_close(&json);
}

char *drill_next_json(const char *record, const char *topic, int level,
                      uint32_t dice)
{
    struct skills skills = drill_skills(record);
    struct json json;

    json_open(&json);
    fprintf(json.file, "{\"seed\":%" PRIu32 ",\"topics\":[",
            drill_next(&skills, topic_named(topic), level, dice));
    for (int i = 0; i < TOPICS; i++) {
        const struct skill *skill = &skills.topics[i];

        put_string(&json, i > 0 ? ",{\"name\":" : "{\"name\":", topic_name(i));
        put_string(&json, ",\"about\":", topic_about(i));
        fprintf(json.file, ",\"level\":%d,\"asked\":%d,\"right\":%d}",
                skill->level, skill->asked, skill->right);
    }
    fputc(']', json.file);
    return json_close(&json);
}
