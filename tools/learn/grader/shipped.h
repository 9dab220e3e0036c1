/** @file
 * What grading needs from solutions/, kept so that a teacher can remove that.
 */
#ifndef LOOPBOOK_LEARN_SHIPPED_H
#define LOOPBOOK_LEARN_SHIPPED_H

#include "catalog.h"

/** Returns the name of the file that stands in for the solution, or NULL. */
const char *spare_name(const struct exercise *exercise);

/** Returns what that file should hold. It needs the solution. */
struct text spare_contents(const struct exercise *exercise);

/** Returns the learner's file as it was shipped; empty if that is unknown. */
struct text shipped_stub(const struct exercise *exercise);

/** Returns a new string: the line for released_stubs.txt, if this is a stub. */
char *stub_record(const struct exercise *exercise, const struct text *attempt);

/** Whether `attempt`, as loaded by load_clean(), is as any release shipped it.
 */
bool is_untouched(const struct exercise *exercise, const struct text *attempt);

/** Returns a question's answer and its rule, as its solution has them. */
struct text question_key(const struct exercise *exercise);

#endif
