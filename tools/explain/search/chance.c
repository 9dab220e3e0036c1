/* What a puzzle can draw by lot: Math.random, and the moment when it begins. */
#include "search/survey_parts.h"

enum {
    MOST_LOADED_THROWS = 20,
    MOST_BEGINNINGS = 12
};

/* About 3.1 hours. Its multiples vary every digit, and stay exact as doubles.
 */
#define MS_BETWEEN_BEGINNINGS (11237479 + 333.0 / 1024)

void choose_dice(struct survey *survey)
{
    struct finding seen[MOST_TIMED_RUNS + 1] = {finding_of(&survey->first)};
    unsigned runs = affordable_runs(survey);
    unsigned best = 0;

    for (unsigned dice = 1; dice <= runs; dice++) {
        seen[dice] = finding_of(
            run_at(survey, &survey->other, (struct pace){.dice = dice}, false));
    }
    for (unsigned i = 0; i <= runs; i++) {
        for (unsigned j = 0; j <= runs && seen[i].result >= 0; j++) {
            seen[i].votes +=
                seen[i].hash == seen[j].hash || seen[i].shape == seen[j].shape;
        }
        best = seen[i].votes > seen[best].votes ? i : best;
    }
    if (best > 0) {
        survey->dice = best;
        run_at(survey, &survey->first, (struct pace){0}, true);
    }
}

static void note_dice(struct survey *survey, const struct finding *finding)
{
    const struct run *run = &survey->other;

    if (finding != survey->findings.items) {
        survey->depends_on_dice = true;
    } else if (!survey->has_failed && survey->other_numbers == NULL &&
               finding_of(run).hash != finding->hash) {
        survey->other_numbers =
            arena_printf(&survey->arena, "%s", text_string(&run->output));
    }
}

/** Loaded dice can keep a loop of retries going, so that is no failure. */
static void load_dice(struct survey *survey, struct loading loaded)
{
    struct run *run = &survey->other;
    struct pace pace = survey->findings.items[0].pace;
    int64_t steps = 2 * cost_of(&survey->first, MAX_STEPS) + STEPS_IN_CHORE;

    pace.loaded = loaded;
    run_free(run);
    run_prepare(run, survey->puzzle, pace, steps);
    if (run_alone(run) >= 0) {
        note_dice(survey, consider(survey, run));
    } else if (!run->vm.is_exhausted) {
        try_pace(survey, pace); /* It records the refusal. */
    }
}

void throw_other_dice(struct survey *survey)
{
    struct pace pace = survey->findings.items[0].pace;
    unsigned runs = affordable_runs(survey);

    for (pace.dice = 1; pace.dice <= runs + 1; pace.dice++) {
        note_dice(survey, try_pace(survey, pace));
    }
    for (unsigned only = 0; only <= survey->first.vm.throws &&
                            only <= MOST_LOADED_THROWS && only <= runs / 2;
         only++) {
        load_dice(survey, (struct loading){true, false, only});
        load_dice(survey, (struct loading){true, true, only});
    }
}

void begin_at_other_times(struct survey *survey)
{
    struct finding usual = survey->findings.items[0];
    struct pace pace = usual.pace;
    unsigned runs = affordable_runs(survey);

    for (unsigned i = 0; i <= runs && i < MOST_BEGINNINGS; i++) {
        pace.beginning += MS_BETWEEN_BEGINNINGS;
        const struct run *run = run_at(survey, &survey->other, pace, false);

        if (shape_of(run) != usual.shape) {
            survey->at_other_time =
                arena_printf(&survey->arena, "%s", text_string(&run->output));
            return;
        }
    }
}
