/** @file
 * What is measured, on which sides, and what it came to.
 */
#ifndef LOOPBOOK_BENCH_COMPARE_H
#define LOOPBOOK_BENCH_COMPARE_H

#include <stdbool.h>
#include <stddef.h>

/** Who does the work. All but the first are peers. */
enum side {
    LOOPBOOK, /**< The finished library. */
    LIBUV,    /**< The loop under Node. */
    LIBEV,    /**< A loop known for its quick timers. */
    EPOLL,    /**< The bare system calls. */
    NODE,     /**< JavaScript. */
    SIDES     /**< How many there are. */
};

/** One kind of work. */
struct workload {
    const char *name;  /**< As the sides know it. */
    size_t count;      /**< How many timers, turns, messages, jobs or tasks. */
    bool cancels_half; /**< Only half of `count` call back. */
    bool scales;       /**< It is also measured at a tenth of `count`. */
    bool is_bridged;   /**< Our side is Node too, on our loop (chapter 18). */
    bool peers[SIDES]; /**< Which of the other sides take part. */
};

/** Whether a side has a figure. */
enum status {
    NOT_ASKED, /**< The side takes no part in this workload. */
    MEASURED,  /**< It has. */
    MISSING,   /**< The peer is not installed. */
    FAILED     /**< A run went wrong; standard error says how. */
};

/** One side's medians, each divided by the count. */
struct figure {
    enum status status; /**< Whether the rest means anything. */
    double ns;          /**< Time. */
    double bytes;       /**< Growth of resident memory. */
};

/** One workload at one size, on all its sides. */
struct comparison {
    const struct workload *workload; /**< What was done. */
    size_t count;                    /**< At what size. */
    struct figure figures[SIDES];    /**< How each side did. */
};

/** How to measure. */
struct method {
    size_t rounds; /**< Runs of each side, from 1 to ::MOST_ROUNDS. */
    bool cpu_time; /**< Use CPU time, not elapsed time. */
};

/** The limit of `rounds`. */
#define MOST_ROUNDS 5

/** Returns a side's name. */
const char *side_name(enum side side);

/** Runs the sides in rotation, so that a slow moment is shared among them. */
struct comparison compare(const struct workload *workload, size_t count,
                          struct method method);

#endif
