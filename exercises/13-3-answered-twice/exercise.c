#include "exercise.h"

#include <errno.h>
#include <stdlib.h>

struct attempt {
    struct timeout timeout;
    struct file_task answer;
};

static void on_timeout(struct runtime *runtime, void *context)
{
    struct attempt *attempt = context;
    struct file_result late = {.error = -ETIMEDOUT};

    attempt->answer.run(runtime, &late, attempt->answer.context);
}

static void on_stat(struct runtime *runtime, const struct file_result *result,
                    void *context)
{
    struct attempt *attempt = context;

    timeout_clear(&runtime->timeouts, &attempt->timeout);
    attempt->answer.run(runtime, result, attempt->answer.context);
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
