/** @file
 * Plays a program on either loop, and writes down all that can be observed.
 */
#ifndef LOOPBOOK_ORACLE_LIBUV_PLAYER_H
#define LOOPBOOK_ORACLE_LIBUV_PLAYER_H

#include "program.h"
#include "text.h"

struct player;

/** What a loop says about itself. */
struct view {
    uint64_t now;              /**< Its cached time. */
    uint64_t polls;            /**< How often it has entered poll. */
    uint64_t idle_time;        /**< The ms that it has waited, if measured. */
    bool alive;                /**< Whether it has a reason to turn. */
    bool active[MOST_HANDLES]; /**< Which handles are started. */
};

/** One of the two loops. Each plays one program at a time. */
struct engine {
    /** Makes a loop, the program's handles and an unreferenced wake-up. */
    void (*open)(struct player *player);
    /** Frees them. All the program's handles have been closed. */
    void (*close)(void);
    /** Makes one call, and returns what it returned, or 0. */
    int (*perform)(struct action action);
    /** Returns what the loop says about itself. */
    struct view (*view)(void);
};

/** The finished library. */
extern const struct engine our_engine;

/** The real libuv. */
extern const struct engine libuv_engine;

/** One run of a program. Its clock moves only in a wait or a block. */
struct player {
    const struct program *program; /**< What is played. */
    const struct engine *engine;   /**< On what. */
    struct text log;               /**< A line for each thing that happened. */
    uint64_t now;                  /**< The time in ms. */
    size_t callbacks;              /**< How many have run. */
    size_t calls[MOST_HANDLES];    /**< The same, for each handle. */
    bool closed[MOST_HANDLES];     /**< Which have been asked to close. */
};

/** Plays a program to its end. The caller frees the log. */
struct text play(const struct program *program, const struct engine *engine);

/** For engines: a handle's callback. */
void player_on_call(struct player *player, size_t handle);

/** For engines: a handle's close callback. */
void player_on_close(struct player *player, size_t handle);

/** For engines: the wake-up's callback. */
void player_on_wake(struct player *player);

/**
 * For engines: stands in for a wait of `timeout` ms. `look` asks the kernel
 * what is ready without waiting, and its answer is returned.
 */
int player_wait(struct player *player, int timeout, int (*look)(void *context),
                void *context);

#endif
