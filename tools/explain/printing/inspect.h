/** @file
 * Turns values into text as Node's `util.inspect` and `util.format` do.
 */
#ifndef EXPLAIN_INSPECT_H
#define EXPLAIN_INSPECT_H

#include "machine/vm.h"

/** Stands in for an error's frames, until the layout is done. */
#define STACK_MARK "\375"

/** Returns a value as text. Objects more than `depth` levels in are named. */
const char *inspect(struct vm *vm, js_value value, double depth);

/** As inspect(), with the arguments of `util.inspect` or `console.dir`. */
const char *inspect_with_options(const struct call *call);

/** Returns the line that `console.log` makes of its arguments. */
const char *format_values(struct vm *vm, const js_value *arguments,
                          size_t count);

/** Returns a string in whichever quotes need the fewest escapes. */
const char *quote_string(struct vm *vm, const char *text);

/** The entries of one object, each already text, and what goes around them. */
struct listing {
    const char *base;     /**< What comes first, such as "[Function: f]". */
    const char *opening;  /**< Such as "Map(1) {". */
    const char *closing;  /**< Such as "}". */
    struct names entries; /**< What goes between. */
    size_t indentation;   /**< How far in the object itself is. */
    size_t levels_inside; /**< How deep the last object inside it was. */
    bool is_array;        /**< Its entries may be set in columns. */
    bool is_cut_short;    /**< Its last entry says how many more there are. */
    bool is_numeric;      /**< Its columns are set flush right. */
};

/** Sets a listing on one line if it fits there, or else on several. */
const char *lay_out(struct vm *vm, struct listing *listing);

/** Returns a text with `count` spaces after each of its newlines. */
const char *indent_lines(struct vm *vm, const char *text, size_t count);

#endif
