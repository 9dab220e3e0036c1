#include "exercise.h"

#include <limits.h>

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
    return (int)(client->deadline - client_now());
}

void database_query(struct database *database, uint64_t limit)
{
    client_query(&database->client, limit);
}
