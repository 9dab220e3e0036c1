/** @file
 * Runs the compiler and its kin, and says whose fault it is when they fail.
 */
#ifndef LOOPBOOK_LEARN_BUILD_TOOLS_H
#define LOOPBOOK_LEARN_BUILD_TOOLS_H

#include "workshop.h"

/** Runs a tool, frees the command, and appends what the tool printed. */
bool run_tool(struct workshop *workshop, struct strings *command,
              struct text *output);

/** The same, for a tool that reads a student's work: see confinement.h. */
bool run_confined_tool(struct workshop *workshop, struct strings *command,
                       const struct strings *readable, struct text *output);

/** A name in an object or a program. */
struct linker_symbol {
    char *name;                 /**< As C spells it. */
    char kind;                  /**< The letter that `nm` gives it. */
    unsigned long long address; /**< Its value. */
};

/** Names, in no order. End with linker_symbols_free(). */
struct linker_symbols {
    struct linker_symbol *items; /**< `count` of them. */
    size_t count;                /**< How many there are. */
};

/** Lists the names in the file at `path`. */
bool list_symbols(struct workshop *workshop, const char *path,
                  struct linker_symbols *symbols);

/** Frees the list. */
void linker_symbols_free(struct linker_symbols *symbols);

/**
 * Stores at `path` a copy of what a confined tool has `made`, and its warnings,
 * which are in `output`, at `path`.log. A failure is added to `output`.
 */
bool store_copy(const char *made, const char *path, struct text *output);

/**
 * Runs `command`, followed by an output's name and the `inputs`. The output
 * appears at `path` only once it is whole, and any warnings at `path`.log.
 * If another grader is making it, this one waits for that.
 */
bool make_stored(struct workshop *workshop, struct strings *command,
                 const char *path, const struct strings *inputs,
                 struct text *output);

/** Whether a tool names a trouble of the machine, and is not quoting `source`.
 */
bool blames_machine(const char *complaints, const char *source);

/** Fails the attempt, as one that does not compile. Returns false. */
bool blame_learner(struct workshop *workshop, const char *complaints);

/** Leaves it ungraded, for the machine's sake. Returns false. */
bool blame_tools(struct workshop *workshop, const char *complaints);

/** Leaves it ungraded, because of the book's file at `path`. Returns false. */
bool blame_book(struct workshop *workshop, const char *path,
                const char *complaints);

#endif
