#include "parallel.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* POSIX has no way to count cores, and any machine can bear this many. */
enum {
    WORKERS = 4
};

/** A process that is doing one job. It is free when `pid` is 0. */
struct worker {
    pid_t pid;
    size_t index;
    FILE *result; /* Not a pipe, which would fill while we wait for another. */
};

struct crew {
    parallel_job *job;
    void *context;
    struct strings results;
    struct worker workers[WORKERS];
    size_t busy;
};

static bool is_worker;

/** Frees the text. */
static void keep(struct crew *crew, size_t index, struct text *result)
{
    free(crew->results.items[index]);
    crew->results.items[index] = or_exit(strdup(text_string(result)));
    text_free(result);
}

static void collect(struct crew *crew, struct worker *worker)
{
    struct text result = {0};

    rewind(worker->result);
    text_read(&result, worker->result);
    fclose(worker->result);
    keep(crew, worker->index, &result);
    worker->pid = 0;
    crew->busy--;
}

static void await_any(struct crew *crew)
{
    pid_t pid = wait(NULL);
    bool all_gone = pid < 0 && errno == ECHILD;

    for (struct worker *each = crew->workers; each < crew->workers + WORKERS;
         each++) {
        if (each->pid != 0 && (each->pid == pid || all_gone)) {
            collect(crew, each);
        }
    }
}

static bool hand_out(struct crew *crew, size_t index)
{
    struct worker *worker = crew->workers;

    while (crew->busy == WORKERS) {
        await_any(crew);
    }
    while (worker->pid != 0) {
        worker++;
    }
    FILE *file = tmpfile();
    /* No program that a job runs may write a result, its own or another's. */
    pid_t pid = file != NULL && fcntl(fileno(file), F_SETFD, FD_CLOEXEC) == 0
                    ? fork()
                    : -1;

    if (pid == 0) {
        struct text result = {0};

        is_worker = true;
        crew->job(crew->context, index, &result);
        fputs(text_string(&result), file);
        _exit(fclose(file) != 0);
    }
    if (pid > 0) {
        *worker = (struct worker){pid, index, file};
        crew->busy++;
    } else if (file != NULL) {
        fclose(file);
    }
    return pid > 0;
}

struct strings in_parallel(size_t count, parallel_job *job, void *context)
{
    struct crew crew = {.job = job, .context = context};

    fflush(NULL);
    for (size_t i = 0; i < count; i++) {
        strings_add(&crew.results, "");
        if (is_worker || !hand_out(&crew, i)) {
            struct text result = {0};

            job(context, i, &result);
            keep(&crew, i, &result);
        }
    }
    while (crew.busy > 0) {
        await_any(&crew);
    }
    return crew.results;
}
