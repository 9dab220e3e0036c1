/** @file
 * Grades an incident in every order that its checker's fake services allow.
 */
#ifndef LOOPBOOK_PRACTICE_INCIDENT_H
#define LOOPBOOK_PRACTICE_INCIDENT_H

#include "string_list.h"

/** What an answer comes to. */
enum incident_result {
    INCIDENT_PASS,
    INCIDENT_FAIL,
    INCIDENT_NOT_GRADED
};

/** The word for each of those. */
extern const char *const incident_results[];

/**
 * A graded answer. The order that it shows is the shortest that fails, or else
 * the first. End with incident_free().
 */
struct incident {
    enum incident_result result; /**< What it comes to. */
    size_t checks_passed;        /**< How many held in every order. */
    struct text summary;         /**< A few words. */
    struct text rule;            /**< What the order broke. */
    struct text scenario;        /**< What its check sets up. */
    struct strings story;        /**< What happened in it. */
    struct text problem;   /**< What came of that; or why it is not graded. */
    int line;              /**< The line of the answer that is meant, or 0. */
    struct text printed;   /**< What the answer printed. */
    struct text output;    /**< The same, with the story in between. */
    struct text recording; /**< The order, as JSON, if it failed. */
};

/** Grades the text of an exercise.js with that of its checker.js. */
struct incident incident_grade(const char *answer, const char *checker);

/** Frees a graded answer. */
void incident_free(struct incident *incident);

#endif
