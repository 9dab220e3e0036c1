/*
 * The library's trace says when a task joins a queue and when it runs; the
 * machine knows which line asked for it. The two meet in the task's name, which
 * is a member of its cause.
 */
#include "machine/activation.h"

#include "fingerprints.h"
#include "runtime.h"

/* No name of the library's begins like this. Its promise jobs begin "(". */
#define OUR_NAME "line"

enum {
    STEPS_OF_CALLBACK = 20 /* About what the library's side of one costs. */
};

struct cause *new_cause(struct vm *vm, enum source source, const char *call)
{
    struct cause *cause = arena_new(&vm->arena, sizeof *cause);

    *cause = (struct cause){.source = source,
                            .call = call,
                            .at = vm->at,
                            .ms = vm->scope->core->now,
                            .is_own = vm->running && is_own_code(vm->running),
                            .serial = vm->causes ? vm->causes->serial + 1 : 0,
                            .name = OUR_NAME,
                            .parent = vm->cause,
                            .older = vm->causes};
    vm->causes = cause;
    return cause;
}

struct moment moment_now(const struct vm *vm)
{
    const struct core *core = vm->scope->core;
    /* Once the loop has returned, the trace is back in the script's phase. */
    bool is_ending = vm->task != NULL && (vm->task->source == FROM_EXIT ||
                                          vm->task->source == FROM_BEFORE_EXIT);

    return (struct moment){.ms = core->now,
                           .turn = core->turn,
                           .phase = is_ending ? "ending" : core->phase,
                           .queue = vm->recording.queue,
                           .round = vm->recording.round,
                           .callback = vm->callbacks,
                           .cause = vm->cause,
                           .task = vm->task};
}

bool is_recording(struct vm *vm)
{
    struct recording *recording = &vm->recording;

    recording->is_cut_short |= recording->steps.count >= MAX_RECORDED;
    return recording->is_on && !recording->is_cut_short;
}

static void record_stack(struct vm *vm, struct step *step)
{
    step->stack =
        arena_new(&vm->recording.arena, MOST_CALLS * sizeof *step->stack);
    for (const struct activation *call = vm->running;
         call != NULL && step->depth < MOST_CALLS; call = call->caller) {
        if (!is_own_code(call)) {
            step->stack[step->depth++] =
                (struct call_site){call->code->function->name, line_of(call)};
        }
    }
}

long keep_step(struct recording *recording, struct step step)
{
    for (size_t i = 0; i < recording->items.count; i++) {
        struct cause *item = recording->items.items[i];

        if (item->is_unreferenced && item->fate == QUEUED) {
            APPEND(&recording->arena, &step.unreferenced, item);
        }
    }
    APPEND(&recording->arena, &recording->steps, step);
    return (long)recording->steps.count - 1;
}

long record_step(struct vm *vm, struct step step)
{
    struct recording *recording = &vm->recording;
    bool is_running = vm->scope->depth > 0 || step.kind == STEP_RUN;

    if (!is_recording(vm)) {
        return -1;
    }
    if (step.item != NULL && step.item->number == 0) {
        APPEND(&recording->arena, &recording->items, step.item);
        step.item->number = (int)recording->items.count;
    }
    step.moment = moment_now(vm);
    step.moment.phase = step.kind >= STEP_STOP ? "ending" : step.moment.phase;
    step.running = is_running ? recording->running : NULL;
    step.line = vm->running != NULL || (is_running && step.item == NULL)
                    ? vm->at.line
                : step.item != NULL ? step.item->at.line
                                    : 0;
    record_stack(vm, &step);
    if (vm->runtime != NULL && vm->runtime->timeouts.timer.handle.active) {
        step.expiry = vm->runtime->timeouts.next_expiry;
    }
    return keep_step(recording, step);
}

static void record_joining(struct vm *vm, struct step step)
{
    bool is_stopping = step.item->source == FROM_AWAIT && !step.item->number;

    step.kind = is_stopping ? STEP_AWAIT : STEP_ADD;
    record_step(vm, step);
}

void record_waiting(struct vm *vm, struct cause *cause, const char *queue)
{
    if (cause->fate == ASKED) {
        record_joining(
            vm, (struct step){.item = cause,
                              .queue = queue,
                              .ms = (int64_t)(cause->ms + cause->delay)});
    }
}

void record_clearing(struct vm *vm, struct cause *cause, const char *queue)
{
    if (cause->fate <= QUEUED) {
        cause->fate = CLEARED;
        cause->cleared_at = vm->at.line;
        record_step(
            vm,
            (struct step){.kind = STEP_REMOVE, .item = cause, .queue = queue});
    }
}

static void record_run(struct vm *vm, struct cause *cause)
{
    vm->recording.running = cause;
    record_step(vm, (struct step){.kind = STEP_RUN,
                                  .item = cause,
                                  .queue = vm->recording.queue});
}

void begin_callback(struct vm *vm, struct cause *cause)
{
    cause->fate = cause->source == FROM_INTERVAL ? QUEUED : RAN;
    vm->cause = cause;
    vm->task = is_drained(cause->source) ? vm->task : cause;
    vm->at = cause->at;
    vm->callbacks++;
    vm->history = mix(vm->history, cause->serial);
    vm->clock_reads = 0;
    vm->steps_at_callback = vm->steps_left;
    vm->drain_length = is_drained(cause->source) ? vm->drain_length + 1 : 0;
    if (vm->recording.running != cause) {
        record_run(vm, cause); /* Its task, if any, had no name. */
    }
    if (vm->drain_length > MAX_DRAIN) {
        exceed(vm, "callbacks in one drain", MAX_DRAIN);
    } else if (vm->scope->core->turn > MAX_TURNS) {
        exceed(vm, "turns", MAX_TURNS);
    }
    charge_callback(vm, cause->source);
    spend(vm, STEPS_OF_CALLBACK);
}

/** Newest first, because an address can be used again. */
static struct cause *find_subject(const struct recording *recording,
                                  const void *subject)
{
    for (size_t i = recording->items.count; i > 0; i--) {
        if (recording->items.items[i - 1]->subject == subject) {
            return recording->items.items[i - 1];
        }
    }
    return NULL;
}

/** Returns a cause for a microtask that the library has queued by itself. */
static struct cause *new_job(struct vm *vm, const struct trace_event *event)
{
    struct recording *recording = &vm->recording;
    const struct cause *adoption = same_text(event->text, JOB_PASS_ON)
                                       ? find_subject(recording, event->subject)
                                       : NULL;
    struct cause *job = vm->causes;

    if (job->fate != ASKED ||
        (job->source != FROM_THENABLE && job->source != FROM_OBSERVER)) {
        job = arena_new(&recording->arena, sizeof *job);
        *job = (struct cause){.source = FROM_PROMISE_JOB,
                              .call = event->text,
                              .at = adoption != NULL ? adoption->at : vm->at};
    }
    job->subject = event->subject;
    APPEND(&recording->arena, &recording->jobs, job);
    return job;
}

/** NULL if none is known: a learner's queue need not trace what joins it. */
static struct cause *next_job(struct recording *recording)
{
    return recording->jobs_run < recording->jobs.count
               ? recording->jobs.items[recording->jobs_run++]
               : NULL;
}

/** Returns the callback that an event is about, or NULL if it is none. */
static struct cause *cause_of(struct vm *vm, const struct trace_event *event)
{
    struct recording *recording = &vm->recording;
    bool is_add = event->kind == TRACE_ADD;

    if (starts_with(event->text, OUR_NAME)) {
        return CONTAINER_OF(event->text, struct cause, name);
    }
    if (!is_recording(vm)) {
        return NULL;
    }
    if (same_text(event->queue, QUEUE_MICROTASKS)) {
        return is_add ? new_job(vm, event) : next_job(recording);
    }
    if (is_add && same_text(event->queue, QUEUE_POOL)) {
        if (vm->scope->depth > 0) { /* A request's first job. */
            vm->causes->subject = event->subject;
            return vm->causes;
        }
        return find_subject(recording, event->subject);
    }
    return NULL;
}

const char *name_for_people(struct vm *vm, const char *name)
{
    if (name == NULL || !starts_with(name, OUR_NAME)) {
        return name;
    }
    const struct cause *cause = CONTAINER_OF(name, struct cause, name);

    return cause->at.line == 0 || *cause->call == '\0'
               ? "the script"
               : arena_printf(&vm->recording.arena, "%s from line %d",
                              cause->call, cause->at.line);
}

/** A round of microtasks is those that were queued when it began. */
static void count_round(struct recording *recording, const char *queue)
{
    if (!same_text(queue, QUEUE_MICROTASKS)) {
        recording->round = recording->left_in_round > 0 ? recording->round : 0;
        return;
    }
    if (recording->left_in_round == 0) {
        recording->round++;
        recording->left_in_round = recording->microtasks;
    }
    recording->left_in_round--;
    recording->microtasks--;
}

static void record_queue(struct vm *vm, const struct trace_event *event)
{
    struct recording *recording = &vm->recording;
    struct cause *cause = event->text != NULL ? cause_of(vm, event) : NULL;

    if (event->kind == TRACE_RUN) {
        count_round(recording, event->queue);
    } else {
        recording->microtasks += same_text(event->queue, QUEUE_MICROTASKS);
    }
    if (cause != NULL && event->kind == TRACE_RUN) {
        recording->queue = event->queue;
        cause->fate = SKIPPED; /* Until begin_callback() says otherwise. */
        record_run(vm, cause);
    } else if (cause != NULL) {
        cause->fate = QUEUED;
        record_joining(vm, (struct step){.item = cause,
                                         .queue = event->queue,
                                         .text = event->text,
                                         .ms = (int64_t)event->due});
    }
}

void record_trace(void *context, const struct core *core,
                  const struct trace_event *event)
{
    struct vm *vm = context;

    (void)core;
    if (!vm->recording.is_on || vm->is_stopped) {
        return;
    }
    if (event->kind == TRACE_ADD || event->kind == TRACE_RUN) {
        record_queue(vm, event);
    } else if (event->kind == TRACE_WAIT && event->timeout != 0) {
        record_step(vm, (struct step){.kind = STEP_WAIT, .ms = event->timeout});
    } else if (event->kind == TRACE_NOTE && is_recording(vm)) {
        const char *text =
            arena_printf(&vm->recording.arena, "%s", event->text);

        record_step(vm, (struct step){.kind = STEP_CHANCE, .text = text});
    }
}
