/** @file
 * What the other commands must know of `learn update`.
 */
#ifndef LOOPBOOK_LEARN_UPDATE_H
#define LOOPBOOK_LEARN_UPDATE_H

#include <stdbool.h>

/** Whether only some of an update's files are in place. If so, it says so. */
bool is_half_updated(void);

#endif
