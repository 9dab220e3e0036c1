#include "explain.h"

#include <stdlib.h>

enum {
    MAX_STALL = 1000,
    MOST_FLAGS = 16
};

/** Reads the value of `--name N` or `--name=N`. It is -1 if no count. */
static long take_count(char ***words)
{
    const char *equals = strchr(**words, '=');
    const char *text = equals != NULL        ? equals + 1
                       : (*words)[1] != NULL ? *++*words
                                             : "";
    char *end;
    long count = strtol(text, &end, 10);

    return end == text || *end != '\0' ? -1 : count;
}

static const char *take_mode(struct question *question, const char *word)
{
    static const char *const names[] = {
        "", "--plain", "--orders", "--json", "--html", "--check", "--trace"};

    for (enum mode mode = MODE_PLAIN; mode <= MODE_TRACE; mode++) {
        if (same_text(word, names[mode])) {
            bool is_first = question->mode == MODE_REPORT;

            question->mode = mode;
            return is_first ? NULL
                            : "give only one of --plain, --orders, --json, "
                              "--html, --check and --trace";
        }
    }
    return "unknown option";
}

const char *take_option(struct question *question, char ***words)
{
    const char *word = **words;
    struct setting *setting = &question->setting;

    if (span_is_among(word, strcspn(word, "="), "--stall")) {
        question->stall = take_count(words);
        return question->stall < 0 || question->stall > MAX_STALL
                   ? "it needs a whole number of ms, from 0 to 1000"
                   : NULL;
    }
    if (span_is_among(word, strcspn(word, "="), "--order")) {
        question->order = take_count(words);
        return question->order < 1 ? "it needs the number of an order, from 1"
                                   : NULL;
    }
    if (!is_among(word,
                  "--module --commonjs --browser --assume-files --once")) {
        return take_mode(question, word);
    }
    question->is_once |= same_text(word, "--once");
    setting->is_module |= same_text(word, "--module");
    setting->is_script |= same_text(word, "--commonjs");
    setting->in_browser |= same_text(word, "--browser");
    setting->assumes_files |= same_text(word, "--assume-files");
    return setting->is_module && setting->is_script
               ? "give only one of --module and --commonjs"
               : NULL;
}

struct selection investigate(struct page *page, struct puzzle *puzzle,
                             const struct question *question,
                             struct survey *survey)
{
    size_t order = (size_t)question->order;

    if (puzzle->code == NULL) {
        return (struct selection){.puzzle = puzzle, .refusal = puzzle->refusal};
    }
    struct selection selection = {.puzzle = puzzle, .survey = survey, .end = 1};

    if (!survey_likeliest(survey, puzzle, question->stall)) {
        selection.refusal = (struct refusal){tell_refusal(page, &survey->first),
                                             survey->first.vm.refusal.at};
        selection.is_limit = survey->first.vm.is_exhausted;
        return selection;
    }
    if (order <= 1 &&
        (question->mode == MODE_PLAIN || question->mode == MODE_CHECK)) {
        return selection;
    }
    survey_rest(survey);
    selection.end =
        survey->order_count < MOST_ORDERS ? survey->order_count : MOST_ORDERS;
    if (!is_complete(survey)) {
        selection.refusal = tell_failure(page, survey);
        selection.is_limit =
            !survey->has_failed || survey->failure.vm.is_exhausted;
    }
    if (order > survey->findings.count) {
        selection.end = 0;
        selection.refusal = (struct refusal){
            .message = SAY(page, "there is no order %zu: the last is %zu",
                           order, survey->findings.count)};
    } else if (order > 0) {
        selection.first = order - 1;
        selection.end = order;
    }
    return selection;
}

const char *take_flags(struct page *page, struct question *question,
                       const char *flags)
{
    char *words[MOST_FLAGS + 1] = {0};
    char *rest = NULL;
    char *copy = SAY(page, "%s", flags);
    const char *problem = NULL;

    for (size_t i = 0; i < MOST_FLAGS; i++) {
        words[i] = strtok_r(i == 0 ? copy : NULL, " ", &rest);
    }
    for (char **word = words; *word != NULL && problem == NULL; word++) {
        const char *option = *word;

        problem = take_option(question, &word);
        problem = problem ? SAY(page, "%s: %s", option, problem) : NULL;
    }
    question->mode = MODE_JSON;
    return problem;
}

char *explain_json(const char *source, const char *flags)
{
    char *json = NULL;
    size_t size = 0;
    struct page page = {.file = or_exit(open_memstream(&json, &size))};
    struct question question = {.stall = -1};
    const char *problem = take_flags(&page, &question, flags);
    struct puzzle puzzle;
    struct survey survey;

    puzzle_load(&puzzle, "puzzle.js", source, strlen(source), question.setting);

    struct selection selection =
        problem != NULL
            ? (struct selection){.puzzle = &puzzle, .refusal.message = problem}
            : investigate(&page, &puzzle, &question, &survey);

    if (problem == NULL) {
        selection.refusal = suggest_live(&page, &puzzle, selection.refusal);
    }
    write_json(&page, &selection);
    fclose(page.file);
    if (selection.survey != NULL) {
        survey_free(&survey);
    }
    puzzle_free(&puzzle);
    arena_free(&page.arena);
    return json;
}
