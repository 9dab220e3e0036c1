/** @file
 * Grades an incident, by way of the program that tools/practice builds.
 */
#ifndef LOOPBOOK_LEARN_INCIDENTS_H
#define LOOPBOOK_LEARN_INCIDENTS_H

#include "catalog.h"
#include "toolchain.h"
#include "verdict.h"

/** That program. A reader's JavaScript never runs inside `learn` itself. */
#define INCIDENT_PROGRAM BUILD_FOLDER "/bin/incident"

/** Returns what each check in an incident's checker.js sets up. */
struct strings incident_checks(const struct exercise *exercise);

/**
 * Returns the report on `source` of INCIDENT_PROGRAM, or of on_node.js if
 * `node` is not NULL. If there is none, it is empty, and `verdict` says why.
 */
struct text incident_report(const struct exercise *exercise, const char *source,
                            const char *node, struct verdict *verdict);

/** Returns every value of one field of a report, each followed by `end`. */
struct text report_field(const struct text *report, const char *key,
                         const char *end);

/** Grades `source` as an incident's file. */
struct verdict grade_incident(const struct exercise *exercise,
                              const char *source);

#endif
