/* Makes one run of a survey, and files what it gave among the findings. */
#include "search/survey_parts.h"

#include "fingerprints.h"

enum {
    STEPS_FOR_TIMED_RUNS = 8 * 1000 * 1000,
    STEPS_TO_SET_UP = 25 * 1000, /* About what a fresh machine costs. */
    STEPS_PER_CALLBACK = 100,    /* What the trace and the explorer add. */
    MOST_COMPARED = 256 /* Later findings are the explorer's, and distinct. */
};

int64_t count_of(const struct run *run, enum source source)
{
    int64_t count = 0;

    for (const struct cause *cause = run->vm.causes; cause;
         cause = cause->older) {
        count += cause->source == source;
    }
    return count;
}

/** As each timeout starts, the explorer looks at all those that are waiting. */
int64_t cost_of(const struct run *run, int64_t steps_given)
{
    int64_t timeouts = count_of(run, FROM_TIMEOUT);

    return STEPS_TO_SET_UP + steps_given - run->vm.steps_left +
           timeouts * timeouts +
           STEPS_PER_CALLBACK * (int64_t)run->vm.callbacks;
}

uint64_t shape_of(const struct run *run)
{
    uint64_t shape =
        mix(mix(run->vm.history, run->vm.branches), (uint64_t)run->result);

    for (const char *at = text_string(&run->output); *at != '\0'; at++) {
        if (strchr("0123456789. ms", *at) == NULL) {
            shape = mix(shape, (unsigned char)*at);
        }
    }
    return shape;
}

struct finding finding_of(const struct run *run)
{
    uint64_t hash = mix_text((uint64_t)run->result, text_string(&run->output));
    bool prints_chance = run->vm.has_read_clock || run->vm.dice_line > 0;

    return (struct finding){.result = run->result,
                            .hash = hash,
                            .shape = prints_chance ? shape_of(run) : hash,
                            .pace = run->vm.costs.pace};
}

struct finding *find_like(const struct survey *survey,
                          const struct finding *wanted)
{
    struct finding *alike = NULL;

    for (size_t i = 0; i < survey->findings.count && i < MOST_COMPARED; i++) {
        struct finding *known = &survey->findings.items[i];

        if (known->hash == wanted->hash) {
            return known;
        }
        alike = alike == NULL && known->shape == wanted->shape ? known : alike;
    }
    return alike;
}

struct finding *add_finding(struct survey *survey, struct finding finding)
{
    finding.serial = survey->findings.count;
    survey->order_count += !finding.is_retimed;
    APPEND(&survey->arena, &survey->findings, finding);
    return &survey->findings.items[finding.serial];
}

struct finding *consider(struct survey *survey, const struct run *run)
{
    struct finding finding = finding_of(run);
    struct finding *known = find_like(survey, &finding);

    if (known != NULL) {
        return known;
    }
    finding.output = arena_copy(&survey->arena, text_string(&run->output),
                                run->output.length);
    return add_finding(survey, finding);
}

struct run *run_at(struct survey *survey, struct run *run, struct pace pace,
                   bool is_recorded)
{
    pace.dice = pace.dice > 0 ? pace.dice : survey->dice;
    run_free(run);
    run_prepare(run, survey->puzzle, pace, MAX_STEPS);
    run->vm.recording.is_on = is_recorded;
    run_alone(run);
    return run;
}

struct finding *try_pace(struct survey *survey, struct pace pace)
{
    if (!survey->has_failed &&
        run_at(survey, &survey->other, pace, false)->result < 0) {
        survey->has_failed = true;
        run_free(&survey->other);
        run_at(survey, &survey->failure, pace, true);
    }
    return survey->has_failed ? survey->findings.items
                              : consider(survey, &survey->other);
}

unsigned affordable_runs(const struct survey *survey)
{
    int64_t runs =
        STEPS_FOR_TIMED_RUNS / (cost_of(&survey->first, MAX_STEPS) +
                                (int64_t)survey->first.vm.arena.used / 16);

    return runs < MOST_TIMED_RUNS ? (unsigned)runs : MOST_TIMED_RUNS;
}
