#include "exercise.h"

#include <limits.h>

/* Why: the host knows only what it is told. A query is made from outside the
 * guest's turns, so without a refresh the host believes that its guest is idle,
 * and ends. And a timeout is not a plain subtraction. Once the deadline has
 * passed, the difference is negative, and that means "never": the very moment
 * when the guest most needs a turn. Too large a difference comes out wrong as
 * an int as well, so it is cut down, and the host asks again when it wakes. */

bool database_is_alive(struct guest *guest)
{
    const struct database *database = guest->context;

    return database->client.is_waiting;
}

int database_timeout(struct guest *guest)
{
    const struct database *database = guest->context;
    const struct client *client = &database->client;

    if (!client->is_waiting) {
        return -1;
    }
    // BEGIN timeout
    uint64_t now = client_now();
    uint64_t left = client->deadline > now ? client->deadline - now : 0;

    return left > INT_MAX ? INT_MAX : (int)left;
    // END
}

void database_query(struct database *database, uint64_t limit)
{
    // BEGIN query
    client_query(&database->client, limit);
    guest_refresh(&database->guest);
    // END
}
