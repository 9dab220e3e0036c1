#include "exercise.h"

#include <errno.h>
#include <stdlib.h>

/* Why: two callbacks race, and each must cope with coming second. The stat can
 * cancel the timeout, but the timeout cannot cancel the stat, so it leaves word
 * that the answer has been given. For the same reason only the stat's callback
 * may free the attempt: it is the one that always comes, and comes last. */

struct attempt {
    struct timeout timeout;
    struct file_task answer;
    // BEGIN flag
    bool answered;
    // END
};

static void on_timeout(struct runtime *runtime, void *context)
{
    struct attempt *attempt = context;
    struct file_result late = {.error = -ETIMEDOUT};

    // BEGIN late
    attempt->answered = true;
    attempt->answer.run(runtime, &late, attempt->answer.context);
    // END
}

static void on_stat(struct runtime *runtime, const struct file_result *result,
                    void *context)
{
    struct attempt *attempt = context;

    timeout_clear(&runtime->timeouts, &attempt->timeout);
    // BEGIN result
    if (!attempt->answered) {
        attempt->answer.run(runtime, result, attempt->answer.context);
    }
    // END
    free(attempt);
}

int stat_in_time(struct runtime *runtime, const char *path, double limit,
                 struct file_task answer)
{
    struct attempt *attempt = malloc(sizeof *attempt);

    if (attempt == NULL) {
        return -ENOMEM;
    }
    *attempt = (struct attempt){.answer = answer};

    struct task give_up = {on_timeout, attempt, "give up"};
    struct file_task hear = {on_stat, attempt, "hear"};
    int error =
        timeout_start(&runtime->timeouts, &attempt->timeout, give_up, limit);

    if (error == 0) {
        error = files_stat(&runtime->files, path, hear);
    }
    if (error < 0) {
        timeout_clear(&runtime->timeouts, &attempt->timeout);
        free(attempt);
    }
    return error;
}
