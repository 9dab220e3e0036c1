/* Runs somebody else's loop from inside ours. */
#include "guest.h"

void guest_refresh(struct guest *guest)
{
    /* TODO */
}

void guest_do_chores(struct guest *guest)
{
    /* TODO */
}

int guest_start(struct guest *guest, struct poller *poller,
                struct hooks *prepare, struct timers *timers)
{
    /* TODO */
    return 0;
}

void guest_stop(struct guest *guest)
{
    /* TODO */
}
