/* Makes and frees a channel, at times when only one thread knows of it. */
#include "ports.h"

#include <stdlib.h>

int channel_init(struct channel *channel)
{
    channel->is_closed = false;
    for (int i = 0; i < 2; i++) {
        channel->ends[i] = (struct port){.channel = channel,
                                         .other = &channel->ends[1 - i],
                                         .inbox.item_size = sizeof(char *)};
    }
    return -pthread_mutex_init(&channel->lock, NULL);
}

void channel_destroy(struct channel *channel)
{
    for (int i = 0; i < 2; i++) {
        struct ring *inbox = &channel->ends[i].inbox;

        while (inbox->count > 0) {
            free(*(char **)ring_shift(inbox));
        }
        ring_destroy(inbox);
    }
    pthread_mutex_destroy(&channel->lock);
}
