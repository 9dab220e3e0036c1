/* fs. The jobs are chapter 8's; the disk under them is in disk.c. */
#include "node/node.h"

#include <errno.h>

/* The variants of the functions below. */
enum {
    READ_FILE,
    STAT_FILE
};

/* What Node takes over one byte of a file, in ms. */
#define MS_TO_READ 0.7e-6
#define MS_TO_DECODE 1.5e-6

enum {
    LONG_FILE = 256 * 1024 /* A smaller one is read in a job's usual time. */
};

struct file_request {
    struct vm *vm;
    struct cause *cause;
    js_value callback;
    const struct disk_file *file;
    const struct file_result *result; /* Good during the callback. */
    bool is_stat;
    bool is_promised;
    bool wants_text;
};

static void need_utf8(struct vm *vm, js_value encoding)
{
    if (!is_nullish(encoding) &&
        !is_among(to_text(vm, encoding), "utf8 utf-8 UTF8 UTF-8")) {
        refuse(vm, "the encoding %s", to_text(vm, encoding));
    }
}

static struct file_request make_request(const struct call *call)
{
    struct vm *vm = call->vm;
    js_value path = argument(call, 0);
    js_value options = argument(call, 1);
    js_value encoding = options.type == JS_STRING
                            ? options
                            : get_stored(vm, options, "encoding");

    if (path.type != JS_STRING) {
        refuse(vm, "a path that is not a string");
    }
    need_utf8(vm, encoding);
    forbid_signal(vm, options);
    return (struct file_request){.vm = vm,
                                 .file = find_file(vm, path.text),
                                 .is_stat = call->callee->variant == STAT_FILE,
                                 .is_promised =
                                     is_truthy(call->callee->captured),
                                 .wants_text = !is_nullish(encoding)};
}

static js_value file_error(const struct file_request *request, int number)
{
    struct vm *vm = request->vm;
    struct run *run = run_of(vm);
    js_value arguments[] = {js_string(request->is_stat ? "stat" : "open"),
                            js_string(request->file->path)};

    if (number == -ENOENT && run->missing_file == NULL) {
        run->missing_file = request->file->path;
        run->missing_file_line = vm->at.line;
    }
    return use_utility(vm, number == -ENOENT ? "noSuchFile" : "isDirectory",
                       arguments, 2);
}

static js_value buffer_to_string(const struct call *call)
{
    const struct text *bytes = receiver(call, KIND_BUFFER)->state;

    need_utf8(call->vm, argument(call, 0));
    if (call->count > 1) {
        refuse(call->vm, "Buffer.prototype.toString with a range");
    }
    spend(call->vm, bytes->length);
    take_time(call->vm, READING, MS_TO_DECODE * (double)bytes->length);
    return js_string(
        from_utf8(&call->vm->arena, text_string(bytes), bytes->length));
}

static js_value contents(const struct file_request *request, const char *bytes,
                         size_t size)
{
    static const struct method methods[] = {
        {"toString", buffer_to_string, 0}, {ITERATOR_KEY, refuse_call, 0}, {0}};
    struct vm *vm = request->vm;

    spend(vm, size);
    if (request->wants_text) {
        take_time(vm, READING, MS_TO_DECODE * (double)size);
        return js_string(from_utf8(&vm->arena, bytes, size));
    }
    struct js_object *buffer = new_object(vm, KIND_BUFFER, OBJECT_PROTOTYPE);
    struct text *copy = buffer->state = arena_new(&vm->arena, sizeof *copy);

    *copy = arena_text(&vm->arena);
    text_append(copy, bytes, size);
    define(vm, buffer, "length", js_number((double)size), READ_ONLY);
    return equip(vm, buffer, "Buffer", methods);
}

static js_value stats(const struct file_request *request, size_t size)
{
    js_value arguments[] = {js_number((double)size),
                            js_boolean(request->file->bytes != NULL)};

    return use_utility(request->vm, "stats", arguments, 2);
}

/** Makes the callback's arguments in its task, where a throw has a place. */
static js_value deliver(const struct call *call)
{
    const struct file_request *request = call->callee->object.state;
    const struct file_result *result = request->result;
    js_value arguments[2] = {js_object(NULL)};

    if (result->error == 0) {
        arguments[1] = request->is_stat
                           ? stats(request, result->size)
                           : contents(request, result->bytes, result->size);
    } else {
        arguments[0] = file_error(request, result->error);
        define(call->vm, arguments[0].object, STACKLESS_KEY,
               js_boolean(!request->is_promised), HIDDEN);
    }
    return invoke(call->vm, request->callback, js_undefined(), arguments,
                  result->error == 0 ? 2 : 1);
}

static void call_back(struct runtime *runtime, const struct file_result *result,
                      void *context)
{
    struct file_request *request = context;
    js_value function = new_native(request->vm, "", deliver, 0, js_undefined());

    (void)runtime;
    request->result = result;
    function.object->state = request;
    begin_callback(request->vm, request->cause);
    call_as_task(request->vm, function, js_undefined(), NULL, 0);
}

static js_value begin_request(const struct call *call)
{
    struct vm *vm = call->vm;
    struct file_request *request = arena_new(&vm->arena, sizeof *request);
    js_value callback = function_argument(call, call->count > 2 ? 2 : 1, "cb");

    *request = make_request(call);
    request->callback = callback;
    request->cause =
        new_cause(vm, FROM_FILE,
                  arena_printf(&vm->arena, "fs.%s%s",
                               request->is_promised ? "promises." : "",
                               call->callee->name));
    do_chore(vm, BEGIN_FILE_REQUEST, 1);
    do_chore(vm, BEGIN_READ, !request->is_stat);
    if (!request->is_stat && request->file->size > LONG_FILE) {
        plan_long_job(vm, READING, MS_TO_READ * (double)request->file->size);
    }
    heed_library(
        vm, (request->is_stat ? files_stat : files_read)(
                &vm->runtime->files, path_on_disk(vm, request->file),
                (struct file_task){call_back, request, request->cause->name}));
    return js_undefined();
}

static js_value do_at_once(const struct call *call)
{
    struct file_request request = make_request(call);
    const struct disk_file *file = request.file;

    if (!file->exists || (file->bytes == NULL && !request.is_stat)) {
        throw_afresh(call->vm,
                     file_error(&request, file->exists ? -EISDIR : -ENOENT));
    }
    do_chore(call->vm, BEGIN_FILE_REQUEST, 1);
    take_time(call->vm, READING,
              request.is_stat ? 0 : MS_TO_READ * (double)file->size);
    return request.is_stat ? stats(&request, file->size)
                           : contents(&request, file->bytes, file->size);
}

static const struct method functions[] = {
    {"readFile", begin_request, READ_FILE},
    {"stat", begin_request, STAT_FILE},
    {"readFileSync", do_at_once, READ_FILE},
    {"statSync", do_at_once, STAT_FILE},
    {0}};

js_value make_fs_promises(struct vm *vm)
{
    js_value module = equip(vm, new_plain(vm), "fs/promises", NULL);

    /* A module's loader has already loaded it. */
    do_chore(vm, LOAD_FS_PROMISES, !run_of(vm)->puzzle->setting.is_module);
    for (const struct method *row = functions; row->native == begin_request;
         row++) {
        js_value original = new_native(vm, row->key, row->native, row->variant,
                                       js_boolean(true));

        define(vm, module.object, row->key,
               use_utility(vm, "promisify", &original, 1), 0);
    }
    return module;
}

/** Node loads it only when it is first looked at. */
static js_value get_promises(const struct call *call)
{
    return require_module(call->vm, "fs/promises");
}

js_value make_fs(struct vm *vm)
{
    js_value module = equip(vm, new_plain(vm), "fs", functions);

    add_accessor(vm, module.object, "promises", get_promises, false);
    return module;
}
