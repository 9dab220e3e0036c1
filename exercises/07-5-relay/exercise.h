#ifndef EXERCISE_H
#define EXERCISE_H

#include "streams.h"

/** Carries one stream into another. It must outlive them both. */
struct relay {
    struct stream *source;          /**< Where the bytes come from. */
    struct stream *sink;            /**< Where they go. */
    struct stream_request shutdown; /**< Ready for stream_shutdown(). */
};

/** Starts relaying between two open streams. Returns 0 or an error. */
int relay_start(struct relay *relay, struct stream *source,
                struct stream *sink);

#endif
