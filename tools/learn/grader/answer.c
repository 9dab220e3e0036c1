#include "answer.h"

#include "mark.h"

static void explain_mistake(struct verdict *verdict, const struct mark *mark,
                            const char *solution)
{
    struct text rule = key_rule(solution);

    verdict_say(verdict, "Rule", text_string(&rule));
    text_free(&rule);
    if (mark->result == MARK_INCOMPLETE) {
        text_add(&verdict->summary, "an order is missing");
        verdict_say(
            verdict, "Expected",
            "every possible order; yours can happen, but there is more");
        verdict_say(verdict, "Got", mark->guess.bytes);
        return;
    }
    text_add(&verdict->summary, "not what it prints");
    verdict_say(verdict, "Expected",
                mark->agreed == mark->guess.length
                    ? "more: it is right as far as it goes"
                : mark->agreed == 0
                    ? "something else first"
                    : "the same up to the mark, but not from there");
    verdict_point(verdict, "Got", mark->guess.bytes, mark->agreed);
}

static void tell_mark(struct verdict *verdict, const struct mark *mark,
                      const char *solution)
{
    if (mark->result == MARK_RIGHT) {
        verdict->passed = true;
        text_add(&verdict->summary, "that is what it prints");
    } else if (mark->result == MARK_EMPTY) {
        text_add(&verdict->summary, "no answer yet");
        verdict_say(
            verdict, "Expected",
            "what the puzzle prints, on lines that do not start with #");
        verdict_say(verdict, "Got", "(nothing)");
    } else if (mark->result == MARK_UNSPACED) {
        text_add(&verdict->summary, "it needs spaces");
        verdict_say(verdict, "Expected",
                    "separate words: put spaces between the things it prints");
        verdict_quote(verdict, "Got", mark->guess.bytes, 1);
    } else {
        explain_mistake(verdict, mark, solution);
    }
}

void answer_grade(struct verdict *verdict, const char *typed,
                  const char *solution)
{
    struct strings outputs = key_outputs(solution);

    if (outputs.count == 0) {
        verdict->inconclusive = true;
        text_add(&verdict->summary, "its solution is missing");
        return;
    }
    struct mark mark = mark_guess(typed, &outputs, EVERY_ORDER, "");

    tell_mark(verdict, &mark, solution);
    mark_free(&mark);
    strings_free(&outputs);
}
