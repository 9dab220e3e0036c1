/** @file
 * The lines of a sanitizer's stack, and whose code each is in.
 */
#ifndef LOOPBOOK_LEARN_FRAMES_H
#define LOOPBOOK_LEARN_FRAMES_H

#include "string_list.h"

/** Whose file a frame is in. */
enum owner {
    NOBODY,  /**< The system's or the grader's, or the line is no frame. */
    LEARNER, /**< Their answer, or a header of their own. */
    CHECKER, /**< The exercise's checker, or a witness. */
    BOOK     /**< A chapter, or a tool. */
};

/** One call. Only `owner` is set, if that is ::NOBODY. */
struct frame {
    enum owner owner;  /**< Whose file it is in. */
    char function[80]; /**< Its function's name. */
    char file[80];     /**< Its file's name, without the folder. */
    long line;         /**< Its line. */
};

/**
 * Reads a line such as "#1 0x4011 in ring /a/b/file.c:12". macOS gives no
 * folder, and then only `own_files` says which file is the learner's.
 */
struct frame read_frame(const char *line, const struct strings *own_files);

/** Returns a new string, such as "ring(), file.c:12 (yours)". */
char *describe_frame(const struct frame *frame);

#endif
