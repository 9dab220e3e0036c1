/* A puzzle in a page: what a browser adds, on chapter 14's loop. */
#include "node/node.h"

#include "browser.h"

enum {
    FRAME_MS = 16
};

/* A timeout, an interval or a callback for a frame. */
struct page_timer {
    struct callback callback;
    struct web_timeout *timeout; /* NULL for a frame. */
    double delay;
};

struct tab {
    struct browser browser;
    struct {
        struct page_timer **items; /* By id, less 1. */
        size_t count, capacity;
    } timers;
    struct timer frame;   /* Active while a callback waits for the next one. */
    size_t painted;       /* No timer before this one waits for a frame. */
    uint64_t first_frame; /* When that is; the rest follow at FRAME_MS. */
    bool has_more_listeners; /* The running message may have. */
    struct cause *delivery;  /* The change that queued the observers. */
};

static struct tab *tab_of(struct vm *vm)
{
    return run_of(vm)->tab;
}

void log_uncaught(struct vm *vm, const char *how, struct value error)
{
    const char *text = describe_uncaught(vm, error);

    write_output(vm,
                 arena_printf(&vm->arena, "Uncaught %s%s (line %d)\n", how,
                              text, line_of_value(error)),
                 true);
}

static struct outcome hear_rejection(struct runtime *runtime,
                                     struct value reason, void *context)
{
    struct vm *vm = context;

    (void)runtime;
    vm->at = (struct position){line_of_value(reason), 1};
    vm->recording.queue = QUEUE_PAGE;
    begin_callback(vm, new_cause(vm, FROM_REJECTION, "unhandledrejection"));
    log_uncaught(vm, "(in promise) ", reason);
    return returns(UNDEFINED);
}

static void run_timer(struct runtime *runtime, void *context);

static void start_timer(struct vm *vm, struct page_timer *timer)
{
    struct web_timeouts *timeouts = &tab_of(vm)->browser.timeouts;
    struct cause *cause = timer->callback.cause;

    cause->fate = ASKED;
    cause->delay = web_delay(timer->delay, timeouts->depth);
    timer->timeout = or_exit(web_timeout_start(
        timeouts, (struct task){run_timer, timer, cause->name}, timer->delay));
    object_keep(&timer->timeout->queued.object);
    cause->ms = vm->scope->core->now;
    record_waiting(vm, cause, QUEUE_TIMEOUTS);
    do_chore(vm, START_CALLBACK, 1);
}

static void run_timer(struct runtime *runtime, void *context)
{
    struct page_timer *timer = context;
    const struct cause *cause = timer->callback.cause;

    run_callback(runtime, &timer->callback);
    if (cause->source == FROM_INTERVAL && cause->fate != CLEARED) {
        start_timer(timer->callback.vm, timer);
    }
}

/** Those that a frame's callbacks ask for wait for the next frame. */
static void paint(struct scope *scope, struct browser_task *task)
{
    struct tab *tab = (struct tab *)browser_of(scope->runtime);

    (void)task;
    for (size_t end = tab->timers.count; tab->painted < end; tab->painted++) {
        struct callback *callback = &tab->timers.items[tab->painted]->callback;

        if (callback->cause->source == FROM_FRAME &&
            callback->cause->fate != CLEARED) {
            callback->arguments = (struct values){0};
            APPEND(&callback->vm->arena, &callback->arguments,
                   js_number((double)scope->core->now));
            scope_call(
                scope, QUEUE_FRAMES,
                (struct task){run_callback, callback, callback->cause->name});
        }
    }
}

/** A frame that is due goes ahead of other tasks, just as input does. */
static void on_frame_due(struct loop *loop, struct timer *timer)
{
    struct task_queues *queues = timer->context;
    struct browser_task *task =
        or_exit(object_new(queues->objects, sizeof *task, NULL));

    (void)loop;
    task->steps = paint;
    task->source = SOURCE_INPUT;
    task_queues_add(queues, task);
}

static void await_frame(struct vm *vm, struct cause *cause)
{
    struct tab *tab = tab_of(vm);
    uint64_t now = core_update_time(vm->scope->core, READ_BY_LOOP);
    uint64_t wait = tab->painted == 0
                        ? tab->first_frame
                        : FRAME_MS - (now - tab->first_frame) % FRAME_MS;

    if (!tab->frame.handle.active) {
        heed_library(vm, timer_start(&tab->browser.timers, &tab->frame, wait));
    }
    record_waiting(vm, cause, QUEUE_FRAMES);
}

/** `setTimeout`, `setInterval` or `requestAnimationFrame`. Returns an id. */
static js_value add_timer(const struct call *call)
{
    struct vm *vm = call->vm;
    enum source source = (enum source)call->callee->variant;
    struct page_timer *timer = arena_new(&vm->arena, sizeof *timer);
    js_value function = argument(call, 0);

    /* A page takes anything else for source text. `undefined` does nothing. */
    if (function.type == JS_UNDEFINED && source != FROM_FRAME) {
        return js_number(0);
    }
    if (!is_function(function)) {
        refuse(vm, "%s with what is not a function", call->callee->name);
    }
    timer->callback = make_callback(call, source, 2);
    APPEND(&vm->arena, &tab_of(vm)->timers, timer);

    double id = (double)tab_of(vm)->timers.count;

    if (source == FROM_FRAME) {
        await_frame(vm, timer->callback.cause);
    } else {
        timer->callback.self = js_object(vm->global);
        timer->delay = delay_argument(call, timer->callback.cause);
        start_timer(vm, timer);
    }
    return js_number(id);
}

static js_value clear_timer(const struct call *call)
{
    struct tab *tab = tab_of(call->vm);
    double id = to_integer(call->vm, argument(call, 0));
    const struct page_timer *timer = id >= 1 && id <= (double)tab->timers.count
                                         ? tab->timers.items[(size_t)id - 1]
                                         : NULL;
    bool is_frame = call->callee->variant == FROM_FRAME;

    if (timer != NULL && is_frame == (timer->timeout == NULL)) {
        record_clearing(call->vm, timer->callback.cause,
                        is_frame ? QUEUE_FRAMES : QUEUE_TIMEOUTS);
        if (!is_frame) {
            web_timeout_clear(&tab->browser.timeouts, timer->timeout);
        }
    }
    return js_undefined();
}

/* A message's task. */
struct message {
    struct browser_task queued;
    struct callback *callback;
};

/** Each listener is the outermost callback, so a checkpoint follows each. */
static void deliver_message(struct scope *scope, struct browser_task *task)
{
    struct callback *callback = ((struct message *)task)->callback;
    struct vm *vm = callback->vm;
    const char *queue = vm->recording.queue;

    do {
        tab_of(vm)->has_more_listeners = false;
        vm->recording.queue = queue;
        scope_call(scope, QUEUE_LISTENERS,
                   (struct task){run_callback, callback, NULL});
    } while (tab_of(vm)->has_more_listeners);
}

/** `postMessage(step)` queues a task that calls `step`, a function of ours. */
static js_value post_message(const struct call *call)
{
    struct vm *vm = call->vm;
    struct task_queues *queues = &tab_of(vm)->browser.queues;
    struct callback *callback = arena_new(&vm->arena, sizeof *callback);

    *callback = make_callback(call, FROM_MESSAGE, 1);

    struct message *message =
        or_exit(object_new(queues->objects, sizeof *message, NULL));

    message->callback = callback;
    message->queued.steps = deliver_message;
    message->queued.name = callback->cause->name;
    message->queued.source = SOURCE_MESSAGE;
    task_queues_add(queues, &message->queued);
    return js_undefined();
}

/** `again()` asks for another call of the running `step`. */
static js_value step_again(const struct call *call)
{
    tab_of(call->vm)->has_more_listeners = true;
    return js_undefined();
}

static js_value log_listener_error(const struct call *call)
{
    log_uncaught(call->vm, "", to_library(call->vm, argument(call, 0)));
    return js_undefined();
}

static void call_observer(struct runtime *runtime, size_t records,
                          void *context)
{
    struct callback callback = *(struct callback *)context;

    (void)records;
    callback.cause = tab_of(callback.vm)->delivery;
    run_callback(runtime, &callback);
}

static js_value record_change(const struct call *call)
{
    struct tab *tab = tab_of(call->vm);

    if (!tab->browser.mutations.delivery_queued) {
        tab->delivery = new_cause(call->vm, FROM_OBSERVER, "MutationObserver");
    }
    mutations_record(&tab->browser.mutations, call->callee->object.state);
    return js_undefined();
}

/** `watch(deliver)` returns a function that reports a change to the library. */
static js_value watch(const struct call *call)
{
    struct vm *vm = call->vm;
    struct callback *callback = arena_new(&vm->arena, sizeof *callback);
    struct mutation_observer *observer =
        arena_new(&vm->arena, sizeof *observer);
    js_value function = new_native(vm, "", record_change, 0, js_undefined());

    *callback = (struct callback){.vm = vm, .function = argument(call, 0)};
    *observer = mutation_observer(&tab_of(vm)->browser.mutations, call_observer,
                                  callback);
    function.object->state = observer;
    return function;
}

static js_value alert(const struct call *call)
{
    const char *text =
        call->count > 0 ? to_text(call->vm, argument(call, 0)) : "";

    write_output(call->vm, arena_printf(&call->vm->arena, "%s\n", text), false);
    return js_undefined();
}

static void set_up(struct vm *vm, void *context)
{
    static const struct method functions[] = {
        {"setTimeout", add_timer, FROM_TIMEOUT},
        {"setInterval", add_timer, FROM_INTERVAL},
        {"requestAnimationFrame", add_timer, FROM_FRAME},
        {"clearTimeout", clear_timer, 0},
        {"clearInterval", clear_timer, 0},
        {"cancelAnimationFrame", clear_timer, FROM_FRAME},
        {"queueMicrotask", queue_callback, FROM_MICROTASK},
        {"alert", alert, 0},
        {0}};
    static const struct method natives[] = {{"postMessage", post_message, 0},
                                            {"again", step_again, 0},
                                            {"watch", watch, 0},
                                            {"targets", load_targets, 0},
                                            {0}};
    static const struct method for_targets[] = {
        {"setTimeout", add_timer, FROM_TIMEOUT},
        {"logUncaught", log_listener_error, 0},
        {0}};
    const struct function *top = run_of(vm)->puzzle->code->function;

    (void)context;
    install_console(vm);
    install_builtins(vm);
    install_targets(vm, for_targets);
    add_methods(vm, vm->global, functions);
    add_global(vm, "window", js_object(vm->global));
    add_global(vm, "self", js_object(vm->global));
    add_global(vm, "name", js_string(""));
    add_global(vm, "MessageChannel", js_undefined()); /* It is no gap here. */
    load_own(vm, "page", natives);
    for (size_t i = 0; top->has_global_vars && i < top->block->count; i++) {
        const struct variable *variable = &top->block->items[i];

        if (variable->binding == BIND_VAR) {
            add_global(vm, variable->name,
                       get_stored(vm, js_object(vm->global), variable->name));
        }
    }
    vm->global->prototype = equip(vm, new_plain(vm), "window", NULL).object;
}

static js_value refuse_import(struct vm *vm, const char *name)
{
    refuse(vm, "importing '%s' into a page", name);
}

static void script(struct runtime *runtime, void *context)
{
    struct vm *vm = context;

    (void)runtime;
    begin_callback(vm, vm->causes);
    call_as_task(vm, top_level(vm),
                 run_of(vm)->puzzle->setting.is_module ? js_undefined()
                                                       : js_object(vm->global),
                 NULL, 0);
}

int run_in_browser(struct run *run, struct options options)
{
    struct vm *vm = &run->vm;
    /* When the first frame comes is chance, and it may come at once. */
    struct tab tab = {
        .frame = {.callback = on_frame_due, .context = &tab.browser.queues},
        .first_frame = (FRAME_MS / 2 + vm->costs.pace.seed) % FRAME_MS};

    browser_init(&tab.browser, options);
    tab.browser.rejections.listener =
        (struct handler){hear_rejection, vm, NULL};
    run->tab = &tab;
    vm->scope = &tab.browser.scope;
    vm->promise_set = &tab.browser.promises;
    vm->import = refuse_import;
    attempt(vm, set_up, NULL);

    struct task task = {script, vm, new_cause(vm, FROM_SCRIPT, "")->name};

    run_finish(run, browser_run(&tab.browser, task));
    browser_destroy(&tab.browser);
    run->tab = NULL;
    vm->scope = NULL;
    return run->result;
}
