/** @file
 * Marking, incidents and the drill, for a page: text in, and JSON out.
 *
 * `learn` calls the same code through mark.h, incident.h and drill.h. Nothing
 * here touches a file, a process or a clock, or keeps anything between calls.
 * All text is UTF-8. The caller frees each result. Every string in one is plain
 * text, never markup. Orders and lines count from 1, and 0 is none.
 */
#ifndef LOOPBOOK_PRACTICE_H
#define LOOPBOOK_PRACTICE_H

#include <stdint.h>

/**
 * Marks an answer to a prediction, whose `key` is its solution's answer.txt.
 * A race needs all its orders. The result gives nothing of the key away.
 *
 * | Member | Holds |
 * | --- | --- |
 * | `result` | `right`, `wrong`, `incomplete`, `unspaced` or `empty` |
 * | `text` | A sentence or two for the reader |
 * | `rule` | The key's rule, if it is `wrong` or `incomplete`; or "" |
 * | `agreed`, `rest` | The guess as it was read, cut at its first mistake |
 */
char *mark_key_json(const char *guess, const char *key);

/**
 * Marks a guess against every order of a program, of which one is enough.
 * `flags` are those of explain_json(). Standard error may be left out.
 *
 * | Member | Holds |
 * | --- | --- |
 * | `result` | As above; or `unknown`, if a refusal or a limit hides it |
 * | `text` | For the reader: the first wrong line, and why another came |
 * | `order`, `orderCount` | The nearest order, as `--order` calls it; of all |
 * | `line` | The first line of that order's `output` that the guess missed |
 */
char *mark_program_json(const char *guess, const char *source,
                        const char *flags);

/**
 * Grades an incident's exercise.js in every order that its checker.js allows.
 *
 * | Member | Holds |
 * | --- | --- |
 * | `result` | `pass`, `fail` or `not graded` |
 * | `summary` | A few words, such as "2 of 3 checks pass" |
 * | `rule`, `scenario` | The rule that was broken, and where; or "" |
 * | `story` | The shortest order that breaks it, as an array of clauses |
 * | `problem` | What came of that; or why it was not graded |
 * | `line` | The line of the answer that this is about |
 * | `printed` | What the answer itself printed in that order |
 * | `recording` | That order, with the story as its output; or null |
 */
char *incident_json(const char *answer, const char *checker);

/**
 * Returns the drill's puzzle for a seed, which also settles its topic and
 * level: `{seed, topic, level, source, isRace, question}`. explain_json() needs
 * no flags for it.
 */
char *drill_puzzle_json(uint32_t seed);

/**
 * Marks a guess at that puzzle, as mark_program_json() does, but a race needs
 * all its orders. It adds `orders`, an array with each on one line, and
 * `entry`: a line to append to the record, or "" if this was no real try.
 */
char *drill_mark_json(const char *guess, uint32_t seed);

/**
 * Chooses what to ask next: `{seed, topics: [{name, about, level, asked,
 * right}]}`. `record` is all the entries so far. An empty `topic` takes the
 * weakest, and a `level` of 0 the one that was reached there; they go up to 3.
 * `dice` is any random number.
 */
char *drill_next_json(const char *record, const char *topic, int level,
                      uint32_t dice);

#endif
