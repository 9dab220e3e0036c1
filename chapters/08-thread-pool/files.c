/*
 * A file request is a small state machine. Each state is one blocking call,
 * made as one job of the pool. Between jobs the request is back on the loop's
 * thread, which submits the next or calls the program.
 */
#include "files.h"

#include "descriptor.h"
#include "queue_names.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* No job reads more, so that a huge file cannot hog a thread. */
enum {
    CHUNK = 512 * 1024
};

enum step {
    STAT,
    OPEN,
    FSTAT,
    READ,
    CLOSE,
    REPORT
};

static const char *const step_names[] = {JOB_STAT, JOB_OPEN, JOB_FSTAT,
                                         JOB_READ, JOB_CLOSE};

/* One thread at a time has it: a pool thread in a job, the loop's between. */
struct request {
    struct job job;
    struct files *files;
    struct file_task task;
    struct task report; /* Calls that task with the result. */
    struct file_result result;
    enum step step;  /* What the next job is to do. */
    int fd;          /* Open while the step is FSTAT, READ or CLOSE. */
    size_t expected; /* The size that fstat gave; 0 if unknown. */
    char path[];
};

void files_init(struct files *files, struct scope *scope, struct pool *pool)
{
    *files = (struct files){scope, pool, real_disk()};
}

/** Notes the first error. Returns whether this answer is free of one. */
static bool succeeded(struct request *request, int64_t answer)
{
    if (answer < 0 && request->result.error == 0) {
        request->result.error = (int)answer;
    }
    return answer >= 0;
}

/** Returns whether there may be more to read. */
static bool read_chunk(struct request *request, const struct disk *disk)
{
    struct file_result *result = &request->result;
    size_t left = request->expected - result->size;
    size_t length = request->expected > 0 && left < CHUNK ? left : CHUNK;
    char *bytes = realloc(result->bytes, result->size + length + 1);

    if (bytes == NULL) {
        return succeeded(request, -ENOMEM);
    }
    result->bytes = bytes;

    int64_t count =
        disk->read(disk->context, request->fd, bytes + result->size, length);

    if (!succeeded(request, count)) {
        return false;
    }
    result->size += (size_t)count;
    bytes[result->size] = '\0';
    return count > 0 && result->size != request->expected;
}

/** Makes one blocking call, and returns the step that follows it. */
static enum step take_step(struct request *request)
{
    const struct disk *disk = &request->files->disk;
    int64_t size;

    switch (request->step) {
    case STAT:
        size = disk->stat(disk->context, request->path);
        request->result.size = (size_t)size;
        succeeded(request, size);
        return REPORT;
    case OPEN:
        request->fd = disk->open(disk->context, request->path);
        return succeeded(request, request->fd) ? FSTAT : REPORT;
    case FSTAT:
        size = disk->fstat(disk->context, request->fd);
        request->expected = (size_t)size;
        return succeeded(request, size) ? READ : CLOSE;
    case READ:
        return read_chunk(request, disk) ? READ : CLOSE;
    default:
        succeeded(request, disk->close(disk->context, request->fd));
        return REPORT;
    }
}

static void work(struct job *job)
{
    struct request *request = job->context;

    request->step = take_step(request);
}

static int submit_step(struct request *request)
{
    request->job.name = step_names[request->step];
    return pool_submit(request->files->pool, &request->job);
}

static void call_back(struct runtime *runtime, void *context)
{
    const struct request *request = context;
    struct file_result result = request->result;

    if (result.error < 0) {
        result = (struct file_result){.error = result.error};
    }
    request->task.run(runtime, &result, request->task.context);
}

/** Ends a request, even one that is cut short with its file still open. */
static void finish(struct request *request)
{
    if (request->step > OPEN && request->step < REPORT) {
        request->step = CLOSE;
        take_step(request);
    }
    scope_call(request->files->scope, QUEUE_FILES, request->report);
    free(request->result.bytes);
    free(request);
}

static void on_step_done(struct loop *loop, struct job *job, int status)
{
    struct request *request = job->context;
    struct scope *scope = request->files->scope;

    (void)loop;
    if (succeeded(request, status) && request->step != REPORT &&
        succeeded(request, submit_step(request))) {
        /* In Node, every link of the chain is a callback, so each drains. */
        scope_drain(scope);
    } else {
        finish(request);
    }
}

static int begin(struct files *files, const char *path, struct file_task task,
                 enum step first)
{
    if (path == NULL || task.run == NULL) {
        return -EINVAL;
    }
    size_t path_size = strlen(path) + 1;
    struct request *request = malloc(sizeof *request + path_size);

    if (request == NULL) {
        return -ENOMEM;
    }
    *request = (struct request){
        .job = {.work = work, .done = on_step_done, .context = request},
        .files = files,
        .task = task,
        .report = {call_back, request, task.name},
        .step = first,
    };
    memcpy(request->path, path, path_size);

    int error = scope_bind(files->scope, &request->report)
                    ? submit_step(request)
                    : -ENOMEM;

    if (error < 0) {
        scope_unbind(files->scope, request->report);
        free(request);
    }
    return error;
}

int files_read(struct files *files, const char *path, struct file_task task)
{
    return begin(files, path, task, OPEN);
}

int files_stat(struct files *files, const char *path, struct file_task task)
{
    return begin(files, path, task, STAT);
}

static int64_t real_stat(void *context, const char *path)
{
    struct stat status;

    (void)context;
    return stat(path, &status) < 0 ? -errno : status.st_size;
}

static int real_open(void *context, const char *path)
{
    int fd;

    (void)context;
    do {
        fd = open(path, O_RDONLY | O_CLOEXEC);
    } while (fd < 0 && errno == EINTR);
    return descriptor_own(fd);
}

static int64_t real_fstat(void *context, int fd)
{
    struct stat status;

    (void)context;
    if (fstat(fd, &status) < 0) {
        return -errno;
    }
    return S_ISREG(status.st_mode) ? status.st_size : 0;
}

static int64_t real_read(void *context, int fd, char *bytes, size_t length)
{
    ssize_t count;

    (void)context;
    do {
        count = read(fd, bytes, length);
    } while (count < 0 && errno == EINTR);
    return count < 0 ? -errno : count;
}

static int real_close(void *context, int fd)
{
    (void)context;
    return close(fd) < 0 ? -errno : 0;
}

struct disk real_disk(void)
{
    return (struct disk){real_stat, real_open,  real_fstat,
                         real_read, real_close, NULL};
}
