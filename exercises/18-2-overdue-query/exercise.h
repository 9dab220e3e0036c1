#ifndef EXERCISE_H
#define EXERCISE_H

#include "guest.h"
#include "loop.h"

/** The library's state. The checker defines its three functions. */
struct client {
    bool is_waiting;   /**< Whether a query is under way. */
    uint64_t deadline; /**< When the latest query gives up, in ms. */
};

/** Sends a query, which may take `limit` ms. */
void client_query(struct client *client, uint64_t limit);

/** One turn of the library's loop. It gives up on a query that is overdue. */
void client_run(struct client *client);

/** The library's clock, in ms. It is always up to date. */
uint64_t client_now(void);

/** The library, as a guest. The checker joins the parts, and starts it. */
struct database {
    struct client client; /**< The library. */
    struct guest guest;   /**< Its context is the database. */
};

/** The guest's `is_alive`. */
bool database_is_alive(struct guest *guest);

/** The guest's `timeout`. */
int database_timeout(struct guest *guest);

/** What the program calls to make a query. */
void database_query(struct database *database, uint64_t limit);

#endif
