/** @file
 * Marks the places where the loop calls the program back. They are plain calls
 * until chapter 12, which replaces this file.
 */
#ifndef LOOPBOOK_CALLBACKS_H
#define LOOPBOOK_CALLBACKS_H

/** Makes `call`, which calls a callback. */
#define RUN_CALLBACK(core, call) ((void)(core), call)

/** The same, for a callback that must get its memory back. */
#define ALWAYS_RUN_CALLBACK(core, call) ((void)(core), call)

#endif
