/** @file
 * What Node adds to JavaScript, as the files that provide it see one another.
 */
#ifndef EXPLAIN_NODE_H
#define EXPLAIN_NODE_H

#include "builtins/builtins.h"
#include "machine/promises.h"
#include "node/run.h"

/** Writes to standard output or standard error. */
void write_output(struct vm *vm, const char *text, bool is_error);

/** Calls a function as the whole of a task, so that a throw is uncaught. */
void call_as_task(struct vm *vm, js_value function, js_value self,
                  const js_value *arguments, size_t count);

/** Returns the puzzle as a function. */
js_value top_level(struct vm *vm);

/** Returns an uncaught error as text. Never throws. */
const char *describe_uncaught(struct vm *vm, struct value error);

/** Completes a run whose loop has returned `result`. Returns as run_on(). */
int run_finish(struct run *run, int result);

/** As run_on(), on chapter 14's loop. */
int run_in_browser(struct run *run, struct options options);

/** Prints an uncaught error, as a page does, after "Uncaught " and `how`. */
void log_uncaught(struct vm *vm, const char *how, struct value error);

/** Follows the trace, and finishes each pool job when its time has come. */
void time_threads(struct run *run, const struct trace_event *event);

/** Says that the next job to be submitted usually takes `ms`. */
void plan_long_job(struct vm *vm, enum expense expense, double ms);

/** Refuses options that have a `signal`: only timers/promises heeds one. */
void forbid_signal(struct vm *vm, js_value options);

/** `process.emitWarning(message, name)` */
void emit_warning(struct vm *vm, const char *name, const char *message);

/** A callback and all that it needs. A timer's state begins with one. */
struct callback {
    struct vm *vm;           /**< The machine. */
    struct cause *cause;     /**< Who asked for it. */
    js_value function;       /**< What it calls. */
    js_value self;           /**< Its `this`. */
    struct values arguments; /**< Its arguments. */
};

/** Takes a call's first argument, and those from `first_argument` on. */
struct callback make_callback(const struct call *call, enum source source,
                              size_t first_argument);

/** Returns a timer's delay, and notes in `cause` how it was written. */
double delay_argument(const struct call *call, struct cause *cause);

/** The code of a task whose context is a `struct callback`. */
void run_callback(struct runtime *runtime, void *context);

/** Passes a call on to utilities.js. */
js_value call_utility(const struct call *call);

/** Calls a function of utilities.js by name. */
js_value use_utility(struct vm *vm, const char *name, const js_value *arguments,
                     size_t count);

/** Throws Node's error for an argument that is not `expected`. */
_Noreturn void throw_wrong_type(struct vm *vm, const char *name,
                                const char *expected, js_value actual);

/** Returns an argument called `name`, which must be a function. */
js_value function_argument(const struct call *call, size_t index,
                           const char *name);

/** `promisedTimer(function)`: a timer's form that promises, if any. */
js_value promised_timer(const struct call *call);

/** Whether anything listens for an event. */
bool has_listeners(struct vm *vm, js_value emitter, const char *event);

/** Tells the library which events of the process now have listeners. */
void update_process_listeners(struct vm *vm);

/** Returns `base` and `path` joined, with no `.` or `..` left inside. */
const char *join_paths(struct arena *arena, const char *base, const char *path);

/** `normalize(path)`: the same, but it may leave a path relative. */
js_value normalize_path(const struct call *call);

/** Returns all but the last part of a path. */
const char *directory_of(struct arena *arena, const char *path);

/** `import.meta.url` */
const char *url_of_puzzle(struct vm *vm);

/** Returns what a path names. Refuses a file that may not be read. */
const struct disk_file *find_file(struct vm *vm, const char *path);

/** Opens a file on run_disk(), and returns the path by which that knows it. */
const char *path_on_disk(struct vm *vm, const struct disk_file *file);

/** Returns the disk under a run's file requests. */
struct disk run_disk(struct run *run);

/** Adds EventTarget and its kin, which are to use the host's `natives`. */
void install_targets(struct vm *vm, const struct method *natives);

/** `targets()`: all that event_targets.js returns. */
js_value load_targets(const struct call *call);

/** @name Each of these adds one family of globals. @{ */
void install_console(struct vm *vm); /**< console. */
void install_timers(struct vm *vm);  /**< setTimeout and its kin. */
void install_process(struct vm *vm); /**< process. */
void install_modules(struct vm *vm); /**< require, or import.meta. */
/** @} */

/** @name Each of these makes a module. @{ */
js_value make_events(struct vm *vm);          /**< events. */
js_value make_timers(struct vm *vm);          /**< timers. */
js_value make_timers_promises(struct vm *vm); /**< timers/promises. */
js_value make_fs(struct vm *vm);              /**< fs. */
js_value make_fs_promises(struct vm *vm);     /**< fs/promises. */
js_value make_crypto(struct vm *vm);          /**< crypto. */
js_value make_async_hooks(struct vm *vm);     /**< async_hooks. */
/** @} */

/** `require(name)` */
js_value require_module(struct vm *vm, const char *name);

/** `process.nextTick` and `queueMicrotask`; the variant is the source. */
js_value queue_callback(const struct call *call);

#endif
