/** @file
 * A tiny web server, which gives every request the same answer.
 */
#ifndef LOOPBOOK_GREETER_H
#define LOOPBOOK_GREETER_H

#include "tcp.h"

/** Use this as a listener's `on_connection`. It reports errors on stderr. */
void greet_visitor(struct loop *loop, struct listener *listener, int fd);

#endif
