#include "scripting.h"
#include "wiring.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LARGE = 2 * 1024 * 1024
};

static struct runtime runtime;
static char path[32];

static void make_file(size_t size)
{
    snprintf(path, sizeof path, "/tmp/loopbook-XXXXXX");

    FILE *file = fdopen(mkstemp(path), "w");

    CHECK(file != NULL);
    for (size_t i = 0; i < size; i++) {
        putc(pattern_at(i), file);
    }
    SUCCEEDS(fclose(file));
}

static void keep(struct runtime *self, const struct file_result *result,
                 void *kept)
{
    CHECK(strcmp(self->loop.core.phase, "poll") == 0);
    if (result->bytes != NULL) {
        for (size_t i = 0; i < result->size; i++) {
            CHECK(result->bytes[i] == pattern_at(i));
        }
        CHECK_EQUAL(result->bytes[result->size], 0);
    }
    *(int64_t *)kept =
        result->error < 0 ? result->error : (int64_t)result->size;
    console_log(self, "turn %d", (int)self->loop.core.turn);
}

/** Returns the size or the error that one request is told. */
static int64_t ask(int (*call)(struct files *, const char *, struct file_task),
                   const char *name)
{
    int64_t answer = INT64_MIN;

    SUCCEEDS(call(&runtime.files, name, (struct file_task){keep, &answer, 0}));
    SUCCEEDS(loop_run(&runtime.loop));
    runtime_destroy(&runtime);
    return answer;
}

static void check_read_of(size_t size, const char *when)
{
    make_file(size);
    OK(runtime_init(&runtime, simulated()));
    CHECK_EQUAL(ask(files_read, path), size);
    CHECK_OUTPUT(when);
    SUCCEEDS(unlink(path));
}

static void a_read_takes_three_turns_and_one_a_chunk(void)
{
    check_read_of(0, "turn 4");
    check_read_of(100, "turn 4");
    check_read_of(LARGE / 4, "turn 4");
    check_read_of(LARGE / 4 + 1, "turn 5");
    check_read_of(LARGE, "turn 7");
}

static void stat_and_a_missing_file_take_one_turn(void)
{
    make_file(100);
    OK(runtime_init(&runtime, simulated()));
    CHECK_EQUAL(ask(files_stat, path), 100);
    SUCCEEDS(unlink(path));
    OK(runtime_init(&runtime, simulated()));
    CHECK_EQUAL(ask(files_stat, path), -ENOENT);
    OK(runtime_init(&runtime, simulated()));
    CHECK_EQUAL(ask(files_read, path), -ENOENT);
    CHECK_OUTPUT("turn 1 turn 1 turn 1");
}

static void real_threads_read_every_byte(void)
{
    int64_t sizes[8] = {0};

    make_file(LARGE / 3);
    OK(runtime_init(&runtime, real()));
    for (int i = 0; i < 8; i++) {
        OK(read_file(&runtime, path, (struct file_task){keep, &sizes[i], 0}));
    }
    CHECK_EQUAL(ask(files_read, "/"), -EISDIR);
    for (int i = 0; i < 8; i++) {
        CHECK_EQUAL(sizes[i], LARGE / 3);
    }
    SUCCEEDS(unlink(path));
}

static int64_t claimed_size;

static int64_t claim_size(void *context, int fd)
{
    (void)context;
    (void)fd;
    return claimed_size;
}

static int count_close(void *closes, int fd)
{
    ++*(int *)closes;
    return close(fd);
}

/** Reads 100 bytes from a disk whose fstat gives `claim`. */
static int64_t read_claiming(int64_t claim)
{
    int closes = 0;

    claimed_size = claim;
    make_file(100);
    OK(runtime_init(&runtime, simulated()));
    runtime.files.disk.fstat = claim_size;
    runtime.files.disk.close = count_close;
    runtime.files.disk.context = &closes;

    int64_t answer = ask(files_read, path);

    CHECK_EQUAL(closes, 1);
    SUCCEEDS(unlink(path));
    return answer;
}

static void the_size_may_be_unknown_stale_or_an_error(void)
{
    CHECK_EQUAL(read_claiming(0), 100);
    CHECK_EQUAL(read_claiming(500), 100);
    CHECK_EQUAL(read_claiming(60), 60);
    CHECK_EQUAL(read_claiming(-EIO), -EIO);
}

static void schedule_three(struct runtime *self,
                           const struct file_result *result, void *context)
{
    (void)result;
    (void)context;
    OK(set_timeout(self, say("timeout"), 0));
    OK(set_immediate(self, say("immediate")));
    OK(next_tick(self, say("tick")));
    core_block(&self->loop.core, 50);
}

STEP(stat_twice)
{
    struct file_task task = {.run = schedule_three};

    OK(files_stat(&runtime->files, __FILE__, task));
    OK(files_stat(&runtime->files, __FILE__, task));
}

static void immediates_beat_timeouts_however_slow_the_callback(void)
{
    run_script(stat_twice);
    CHECK_OUTPUT("tick tick immediate immediate timeout timeout");
}

static void a_read_cut_short_closes_its_file_and_says_nothing(void)
{
    for (int turns = 0; turns < 4; turns++) {
        int closes = 0;

        OK(runtime_init(&runtime, simulated()));
        runtime.files.disk.close = count_close;
        runtime.files.disk.context = &closes;
        OK(read_file(&runtime, __FILE__, (struct file_task){.run = keep}));
        for (int i = 0; i < turns; i++) {
            turn(&runtime.loop);
        }
        runtime_destroy(&runtime);
        CHECK_EQUAL(closes, 1);
        CHECK_OUTPUT("");
    }
}

CASES(CASE(a_read_takes_three_turns_and_one_a_chunk),
      CASE(stat_and_a_missing_file_take_one_turn),
      CASE(real_threads_read_every_byte),
      CASE(the_size_may_be_unknown_stale_or_an_error),
      CASE(immediates_beat_timeouts_however_slow_the_callback),
      CASE(a_read_cut_short_closes_its_file_and_says_nothing));
