#include "exercise.h"

#include "demo.h"

#include <errno.h>
#include <stdlib.h>

/* Why: which selection is the latest is decided when they are made, and no
 * schedule can change that. So each read carries its selection's number, and
 * compares it with the preview's when it ends. Printing whichever read finishes
 * last looks the same on a quiet machine, and is still a race. Comparing paths
 * fails when a file is selected twice. */

// BEGIN callback
struct selection {
    struct preview *preview;
    unsigned number;
};

static void on_read(struct runtime *runtime, const struct file_result *result,
                    void *context)
{
    struct selection *selection = context;

    if (selection->number == selection->preview->selections) {
        console_log(runtime, "%s", result->error == 0 ? result->bytes : "?");
    }
    free(selection);
}
// END

void preview_select(struct runtime *runtime, struct preview *preview,
                    const char *path)
{
    // BEGIN select
    struct selection *selection = malloc(sizeof *selection);

    if (selection == NULL) {
        MUST(-ENOMEM);
        return;
    }
    *selection = (struct selection){preview, ++preview->selections};
    MUST(
        read_file(runtime, path, (struct file_task){on_read, selection, path}));
    // END
}
