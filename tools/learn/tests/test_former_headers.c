/* An answer may include any header that its release of the library had. */
#include "fixture.h"
#include "lines.h"

#include <stdlib.h>

#define STEP "exercises/01-z-heap/"

static const char former[] =
    "callback_observer disk module mutations objects_spares options rejections "
    "signal_traps task timer_lists tracer value watcher web_events "
    "web_rejections web_timeouts";

int main(void)
{
    fixture_open_empty();
    add_step("01-z-heap", "heap.c");

    char *folder = format("%s/out", getenv("LOOPBOOK_ROOT"));

    CHECK(SHELL("printf '#include \"%s.h\"\\n' $1 >> " STEP "heap.c && "
                "echo 'struct task t; struct value v;' >> " STEP "heap.c",
                former) == 0);
    CHECK(LEARN("check", "01-z") == 0);
    CHECK(LEARN("export", folder) == 0);
    CHECK(SHELL("cd \"$1\" && cc -c heap.c", folder) == 0);

    /* A header of their own may have such a name. */
    save(STEP "disk.h", "#define MINE\n");
    change(STEP "heap.c", "struct task t;", "MINE struct task t;");
    CHECK(LEARN("check", "01-z") == 0);
    free(folder);
    fixture_close();
    return 0;
}
