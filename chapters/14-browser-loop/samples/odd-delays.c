#include "page.h"

#include <math.h>

CALLBACK(page_script, context)
{
    page_timeout(say("1"), 1);
    page_timeout(say("2 ** 32 + 1"), 0x1p32 + 1);
    page_timeout(say("0.9"), 0.9);
    page_timeout(say("-5"), -5);
    page_timeout(say("NaN"), NAN);
    page_timeout(say("2 ** 31"), 0x1p31);
    core_block(&browser.core, 5);
    page_timeout(say("0"), 0);
}
