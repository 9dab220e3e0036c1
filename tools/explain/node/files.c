/* fs. The jobs are chapter 8's; the disk under them holds only the puzzle. */
#include "node/node.h"

#include <errno.h>

/* All that a path can name. They serve as descriptors too. */
enum {
    THE_PUZZLE,
    A_DIRECTORY,
    DIRECTORY_SIZE = 4096
};

static bool contains(const char *directory, const char *path)
{
    return same_text(directory, "/") ||
           (has_prefix(path, directory) &&
            strchr("/", path[strlen(directory)]) != NULL);
}

static int disk_open(void *context, const char *path)
{
    const struct puzzle *puzzle = context;

    if (same_text(path, puzzle->path)) {
        return THE_PUZZLE;
    }
    return *path != '\0' && (contains(path, puzzle->path) ||
                             contains(path, puzzle->directory))
               ? A_DIRECTORY
               : -ENOENT;
}

static int64_t disk_fstat(void *context, int fd)
{
    const struct puzzle *puzzle = context;

    return fd == THE_PUZZLE ? (int64_t)puzzle->size : DIRECTORY_SIZE;
}

static int64_t disk_stat(void *context, const char *path)
{
    int fd = disk_open(context, path);

    return fd < 0 ? fd : disk_fstat(context, fd);
}

/** A puzzle is smaller than a chunk, so one read takes all of it. */
static int64_t disk_read(void *context, int fd, char *bytes, size_t length)
{
    const struct puzzle *puzzle = context;

    if (fd != THE_PUZZLE) {
        return -EISDIR;
    }
    length = length < puzzle->size ? length : puzzle->size;
    memcpy(bytes, puzzle->bytes, length);
    return (int64_t)length;
}

static int disk_close(void *context, int fd)
{
    (void)context;
    (void)fd;
    return 0;
}

struct disk puzzle_disk(struct puzzle *puzzle)
{
    return (struct disk){disk_stat, disk_open,  disk_fstat,
                         disk_read, disk_close, puzzle};
}

/* The variants of the functions below. */
enum {
    READING,
    STATTING
};

struct file_request {
    struct vm *vm;
    struct cause *cause;
    js_value callback;
    const char *path;     /* As it was written. */
    const char *resolved; /* As the disk knows it. */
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
    return (struct file_request){
        .vm = vm,
        .path = path.text,
        .resolved =
            *path.text == '\0'
                ? ""
                : resolve_path(&vm->arena, run_of(vm)->puzzle->directory,
                               path.text),
        .is_stat = call->callee->variant == STATTING,
        .is_promised = is_truthy(call->callee->captured),
        .wants_text = !is_nullish(encoding)};
}

static js_value file_error(const struct file_request *request, int number)
{
    struct vm *vm = request->vm;
    struct run *run = run_of(vm);
    bool is_missing = number == -ENOENT;
    const char *syscall = !is_missing        ? "read"
                          : request->is_stat ? "stat"
                                             : "open";
    js_value error = new_error(
        vm, ERROR_PROTOTYPE,
        is_missing ? arena_printf(&vm->arena,
                                  "ENOENT: no such file or directory, %s '%s'",
                                  syscall, request->path)
                   : "EISDIR: illegal operation on a directory, read");

    define(vm, error.object, "errno", js_number(number), 0);
    define(vm, error.object, "code",
           js_string(is_missing ? "ENOENT" : "EISDIR"), 0);
    define(vm, error.object, "syscall", js_string(syscall), 0);
    if (is_missing) {
        define(vm, error.object, "path", js_string(request->path), 0);
        run->missing_file =
            run->missing_file ? run->missing_file : request->path;
    }
    return error;
}

static js_value buffer_to_string(const struct call *call)
{
    const struct builder *bytes = receiver(call, KIND_BUFFER)->state;

    need_utf8(call->vm, argument(call, 0));
    if (call->count > 1) {
        refuse(call->vm, "Buffer.prototype.toString with a range");
    }
    spend(call->vm, bytes->length);
    return js_string(from_utf8(&call->vm->arena, built(bytes), bytes->length));
}

static js_value contents(const struct file_request *request, const char *bytes,
                         size_t size)
{
    static const struct method methods[] = {
        {"toString", buffer_to_string, 0}, {ITERATOR_KEY, refuse_call, 0}, {0}};
    struct vm *vm = request->vm;

    spend(vm, size);
    if (request->wants_text) {
        return js_string(from_utf8(&vm->arena, bytes, size));
    }
    struct js_object *buffer = new_object(vm, KIND_BUFFER, OBJECT_PROTOTYPE);
    struct builder *copy = buffer->state = arena_new(&vm->arena, sizeof *copy);

    copy->arena = &vm->arena;
    build_bytes(copy, bytes, size);
    define(vm, buffer, "length", js_number((double)size), READ_ONLY);
    return equip(vm, buffer, "Buffer", methods);
}

static js_value answer_variant(const struct call *call)
{
    return js_boolean(call->callee->variant);
}

static js_value stats(const struct file_request *request, size_t size)
{
    struct vm *vm = request->vm;
    bool is_file = same_text(request->resolved, run_of(vm)->puzzle->path);
    struct method methods[] = {{"isFile", answer_variant, is_file},
                               {"isDirectory", answer_variant, !is_file},
                               {0}};
    js_value result = equip(vm, new_plain(vm), "Stats", methods);

    define(vm, result.object, "size", js_number((double)size), 0);
    return result;
}

static js_value success(const struct file_request *request,
                        const struct file_result *result)
{
    return request->is_stat ? stats(request, result->size)
                            : contents(request, result->bytes, result->size);
}

static void call_back(struct runtime *runtime, const struct file_result *result,
                      void *context)
{
    const struct file_request *request = context;
    struct vm *vm = request->vm;
    js_value arguments[2] = {js_object(NULL)};

    (void)runtime;
    begin_callback(vm, request->cause);
    if (result->error == 0) {
        arguments[1] = success(request, result);
    } else {
        arguments[0] = file_error(request, result->error);
        if (!request->is_promised) {
            define(vm, arguments[0].object, STACKLESS_KEY, js_boolean(true),
                   HIDDEN);
        }
    }
    call_as_task(vm, request->callback, js_undefined(), arguments,
                 result->error == 0 ? 2 : 1);
}

static js_value begin_request(const struct call *call)
{
    struct vm *vm = call->vm;
    struct file_request *request = arena_new(&vm->arena, sizeof *request);
    struct file_task task = {call_back, request, NULL};
    js_value callback = function_argument(call, call->count > 2 ? 2 : 1, "cb");

    *request = make_request(call);
    request->callback = callback;
    request->cause =
        new_cause(vm, FROM_FILE,
                  arena_printf(&vm->arena, "fs.%s%s",
                               request->is_promised ? "promises." : "",
                               call->callee->name));
    arena_charge(&vm->arena,
                 run_of(vm)->puzzle->size + strlen(request->resolved));
    heed_library(vm, (request->is_stat ? files_stat : files_read)(
                         &vm->runtime->files, request->resolved, task));
    return js_undefined();
}

static js_value do_at_once(const struct call *call)
{
    struct file_request request = make_request(call);
    struct puzzle *puzzle = run_of(call->vm)->puzzle;
    int fd = disk_open(puzzle, request.resolved);

    if (fd < 0 || (fd == A_DIRECTORY && !request.is_stat)) {
        throw_value(call->vm, file_error(&request, fd < 0 ? fd : -EISDIR));
    }
    return request.is_stat ? stats(&request, (size_t)disk_fstat(puzzle, fd))
                           : contents(&request, puzzle->bytes, puzzle->size);
}

static const struct method functions[] = {{"readFile", begin_request, READING},
                                          {"stat", begin_request, STATTING},
                                          {"readFileSync", do_at_once, READING},
                                          {"statSync", do_at_once, STATTING},
                                          {0}};

js_value make_fs_promises(struct vm *vm)
{
    js_value module = equip(vm, new_plain(vm), "fs/promises", NULL);

    for (const struct method *row = functions; row->native == begin_request;
         row++) {
        define(vm, module.object, row->key,
               promisify(vm, new_native(vm, row->key, row->native, row->variant,
                                        js_boolean(true))),
               0);
    }
    return module;
}

js_value make_fs(struct vm *vm)
{
    js_value module = equip(vm, new_plain(vm), "fs", functions);

    define(vm, module.object, "promises", require_module(vm, "fs/promises"), 0);
    return module;
}
