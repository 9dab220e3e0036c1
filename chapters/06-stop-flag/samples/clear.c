#include "clear.h"

void clear_always(bool *flag)
{
    *flag = false;
}

void clear_if_set(bool *flag)
{
    if (*flag) {
        *flag = false;
    }
}
