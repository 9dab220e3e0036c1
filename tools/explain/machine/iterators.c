/* The iterator protocol, and the iterators of the built-in collections. */
#include "builtins/builtins.h"

js_value iterator_result(struct vm *vm, js_value value, bool done)
{
    struct js_object *result = new_plain(vm);

    define(vm, result, "value", value, 0);
    define(vm, result, "done", js_boolean(done), 0);
    return js_object(result);
}

bool unpack_result(struct vm *vm, js_value result, js_value *value,
                   bool wants_last)
{
    if (result.type != JS_OBJECT) {
        TYPE_ERROR(vm, "Iterator result %s is not an object",
                   describe(vm, result));
    }
    bool done = is_truthy(get(vm, result, "done"));

    vm->tested_in = vm->callbacks;
    *value = !done || wants_last ? get(vm, result, "value") : js_undefined();
    return done;
}

static js_value method_of(struct vm *vm, js_value value, const char *key)
{
    return is_nullish(value) ? value : get(vm, value, key);
}

/** A walk looks up `next` once, as it begins. The iterator keeps it for us. */
static js_value begin_walk(struct vm *vm, js_value iterator)
{
    if (iterator.type != JS_OBJECT) {
        TYPE_ERROR(vm, "Result of the Symbol.iterator method is not an object");
    }
    js_value earlier = get_stored(vm, iterator, NEXT_KEY);
    js_value next = get(vm, iterator, "next");

    if (is_function(earlier) && !are_identical(earlier, next)) {
        refuse(vm, "walking an iterator again with another next method");
    }
    define(vm, iterator.object, NEXT_KEY, next, HIDDEN);
    return iterator;
}

js_value get_iterator(struct vm *vm, js_value iterable, const char *quoted)
{
    js_value method = method_of(vm, iterable, ITERATOR_KEY);

    if (is_function(method)) {
        return begin_walk(vm, invoke(vm, method, iterable, NULL, 0));
    }
    if (quoted != NULL) {
        TYPE_ERROR(vm, "%s is not iterable", quoted);
    }
    TYPE_ERROR(
        vm, "%s is not iterable (cannot read property Symbol(Symbol.iterator))",
        describe_with_type(vm, iterable));
}

/* Where a built-in iterator has got to. */
struct cursor {
    js_value collection; /* `undefined` once it is done. */
    enum view view;
    size_t index;
    js_value owner; /* For `for-in`: whose keys the items are. */
};

js_value new_iterator(struct vm *vm, js_value collection, enum view view)
{
    struct js_object *iterator =
        new_object(vm, KIND_ITERATOR, ITERATOR_PROTOTYPE);
    struct cursor *cursor = arena_new(&vm->arena, sizeof *cursor);

    *cursor = (struct cursor){.collection = collection, .view = view};
    iterator->state = cursor;
    return js_object(iterator);
}

js_value new_key_iterator(struct vm *vm, js_value keys, js_value owner)
{
    js_value iterator = new_iterator(vm, keys, VIEW_VALUES);

    ((struct cursor *)iterator.object->state)->owner = owner;
    return begin_walk(vm, iterator);
}

/** Finds the next key and value. Returns false at the end. */
static bool advance_cursor(struct cursor *cursor, js_value entry[2])
{
    if (cursor->collection.type != JS_OBJECT) {
        return false;
    }
    const struct values *items = &cursor->collection.object->elements;
    bool has_keys = is_kind(cursor->collection, KIND_MAP) ||
                    is_kind(cursor->collection, KIND_SET);

    while (has_keys && cursor->index < items->count &&
           items->items[cursor->index].type == JS_HOLE) {
        cursor->index += 2;
    }
    if (cursor->index >= items->count) {
        cursor->collection = js_undefined();
        return false;
    }
    entry[0] = has_keys ? items->items[cursor->index++]
                        : js_number((double)cursor->index);
    entry[1] = item_at(items, cursor->index++);
    return true;
}

static bool step_cursor(struct vm *vm, struct cursor *cursor, js_value *item)
{
    js_value entry[2];

    do {
        if (!advance_cursor(cursor, entry)) {
            return false;
        }
    } while (cursor->owner.type == JS_OBJECT &&
             !has_property(vm, cursor->owner.object, entry[1].text));
    *item = cursor->view == VIEW_ENTRIES ? new_array(vm, entry, 2)
                                         : entry[cursor->view == VIEW_VALUES];
    return true;
}

js_value iterator_next(const struct call *call)
{
    js_value item = js_undefined();

    if (!is_kind(call->self, KIND_ITERATOR)) {
        TYPE_ERROR(call->vm, "next method called on incompatible receiver %s",
                   describe(call->vm, call->self));
    }
    bool found = step_cursor(call->vm, call->self.object->state, &item);

    return iterator_result(call->vm, item, !found);
}

/** Takes the next item. A built-in iterator need make no result for it. */
static bool step(struct vm *vm, js_value iterator, js_value *item)
{
    js_value next = get_stored(vm, iterator, NEXT_KEY);

    spend(vm, 2);
    if (is_kind(iterator, KIND_ITERATOR) && is_function(next) &&
        as_function(next)->native == iterator_next) {
        return step_cursor(vm, iterator.object->state, item);
    }
    return !unpack_result(vm, invoke(vm, next, iterator, NULL, 0), item, false);
}

void close_iterator_of(struct vm *vm, js_value iterator)
{
    js_value close = get(vm, iterator, "return");

    if (!is_nullish(close)) {
        invoke(vm, close, iterator, NULL, 0);
    }
}

js_value collect(struct vm *vm, js_value iterable, int most, const char *quoted)
{
    js_value iterator = get_iterator(vm, iterable, quoted);
    js_value array = new_array(vm, NULL, 0);
    js_value item;

    for (int taken = 0; taken != most; taken++) {
        if (!step(vm, iterator, &item)) {
            return array;
        }
        array_append(vm, array, item);
    }
    close_iterator_of(vm, iterator);
    return array;
}

js_value get_async_iterator(struct vm *vm, js_value iterable,
                            const char *quoted)
{
    js_value method = get(vm, iterable, ASYNC_ITERATOR_KEY);

    if (is_function(method)) {
        return begin_walk(vm, invoke(vm, method, iterable, NULL, 0));
    }
    if (!is_function(get(vm, iterable, ITERATOR_KEY))) {
        TYPE_ERROR(vm, "%s is not async iterable", quoted);
    }
    js_value plain = get_iterator(vm, iterable, quoted);

    return begin_walk(
        vm, invoke(vm, load_own(vm, "async_from_sync", NULL), js_undefined(),
                   (js_value[]){plain, get_stored(vm, plain, NEXT_KEY)}, 2));
}
