/* Date and performance, on the loop's simulated clock. */
#include "builtins/builtins.h"

#include "scope.h"

#include <math.h>
#include <time.h>

enum {
    PATIENT_READS = 64,   /* More in one callback are plainly a busy wait. */
    MOST_START_UP_MS = 50 /* How old Node may be when the script begins. */
};

static double read_clock(struct vm *vm)
{
    struct core *core = vm->scope->core;

    vm->has_read_clock = true;
    if (++vm->clock_reads > PATIENT_READS) {
        core_block(core, 1); /* Quicker than the clock's own 16 reads a ms. */
    }
    /* Unlike core_update_time(), this leaves the loop's cached time stale. */
    return (double)core->clock.read(core->clock.context, READ_BY_PROGRAM);
}

double read_uptime(struct vm *vm)
{
    return fmod(vm->costs.pace.beginning, MOST_START_UP_MS) + read_clock(vm);
}

static js_value date_now(const struct call *call)
{
    return js_number(EPOCH + floor(call->vm->costs.pace.beginning) +
                     read_clock(call->vm));
}

static js_value performance_now(const struct call *call)
{
    return js_number(read_uptime(call->vm));
}

static double time_of(const struct js_object *date)
{
    return date->elements.items[0].number;
}

static js_value date_constructor(const struct call *call)
{
    js_value given = call->count == 0 ? date_now(call) : call->arguments[0];

    forbid_subclass(call);
    if (is_kind(given, KIND_DATE)) {
        given = js_number(time_of(given.object));
    }
    if (call->new_target.type != JS_OBJECT || call->count > 1 ||
        given.type != JS_NUMBER ||
        !(given.number >= 0 && given.number < 1e14)) {
        refuse(call->vm, "Date, other than new Date() or new Date(ms),");
    }
    js_value date = js_object(new_object(call->vm, KIND_DATE, DATE_PROTOTYPE));

    array_append(call->vm, date, js_number(trunc(given.number)));
    return date;
}

static js_value date_get_time(const struct call *call)
{
    return js_number(time_of(receiver(call, KIND_DATE)));
}

static js_value own_method(const struct call *call)
{
    struct call converted = *call;

    converted.self = date_get_time(call);
    if (starts_with(call->callee->name, "get") && call->vm->has_read_clock) {
        call->vm->date_line = call->vm->at.line;
    }
    do_chore(call->vm, LOAD_LOCALE,
             starts_with(call->callee->name, "toLocale"));
    return call_own(&converted, "numbers", NULL);
}

const char *iso_date(struct vm *vm, const struct js_object *date)
{
    time_t seconds = (time_t)(time_of(date) / 1000);
    struct tm parts;
    char text[32];

    strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%S",
             gmtime_r(&seconds, &parts));
    return arena_printf(&vm->arena, "%s.%03dZ", text,
                        (int)fmod(time_of(date), 1000));
}

static js_value date_to_iso(const struct call *call)
{
    return js_string(iso_date(call->vm, receiver(call, KIND_DATE)));
}

void install_time(struct vm *vm)
{
    static const struct method statics[] = {{"now", date_now, 0}, {0}};
    static const struct method methods[] = {{"getTime", date_get_time, 0},
                                            {"valueOf", date_get_time, 0},
                                            {"toISOString", date_to_iso, 0},
                                            {"toJSON", date_to_iso, 0},
                                            {0}};
    static const struct method performance[] = {{"now", performance_now, 0},
                                                {0}};

    add_class(vm, (struct builtin_class){"Date", date_constructor,
                                         DATE_PROTOTYPE, methods, statics});
    add_named(
        vm, vm->prototypes[DATE_PROTOTYPE],
        "getHours getMinutes getSeconds getMilliseconds toLocaleTimeString",
        own_method);
    add_global(vm, "performance",
               equip(vm, new_plain(vm), "performance", performance));
}
