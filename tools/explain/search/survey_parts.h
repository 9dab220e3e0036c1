/** @file
 * What the files of the search share.
 */
#ifndef EXPLAIN_SURVEY_PARTS_H
#define EXPLAIN_SURVEY_PARTS_H

#include "search/survey.h"

/** The most runs that vote, whether on timing or on dice. */
#define MOST_TIMED_RUNS 40

/** Returns how many callbacks of one kind a run asked for. */
int64_t count_of(const struct run *run, enum source source);

/** Returns the steps that a run is charged, with those of setting it up. */
int64_t cost_of(const struct run *run, int64_t steps_given);

/** Returns how many more runs like the first can be had at little cost. */
unsigned affordable_runs(const struct survey *survey);

/** Hashes what ran, its branches, and what it printed less any times. */
uint64_t shape_of(const struct run *run);

/** Sums up a run. The finding has no output yet. */
struct finding finding_of(const struct run *run);

/** Returns the finding that is the same, or else one of the same shape. */
struct finding *find_like(const struct survey *survey,
                          const struct finding *wanted);

/** Adds a finding. The result lasts until the next is added. */
struct finding *add_finding(struct survey *survey, struct finding finding);

/** Returns the finding that a run gave, which is added if it is new. */
struct finding *consider(struct survey *survey, const struct run *run);

/** Frees `run`, and runs the puzzle afresh in it. Returns `run`. */
struct run *run_at(struct survey *survey, struct run *run, struct pace pace,
                   bool is_recorded);

/** Returns what a run gives. If it fails, the likeliest order stands in. */
struct finding *try_pace(struct survey *survey, struct pace pace);

/** The first seed may give a rare order, so it makes way for a usual one. */
void choose_dice(struct survey *survey);

/** Tries other seeds, and then the extremes: of all throws, and of each. */
void throw_other_dice(struct survey *survey);

/** Looks for a moment of beginning that changes more than the times printed. */
void begin_at_other_times(struct survey *survey);

#endif
