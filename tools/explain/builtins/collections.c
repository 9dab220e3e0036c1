/* Map and Set. A deleted entry becomes holes, so iterators keep their place. */
#include "builtins/builtins.h"

static struct values *entries_of(const struct call *call)
{
    return &receiver(call, is_kind(call->self, KIND_SET) ? KIND_SET : KIND_MAP)
                ->elements;
}

/** Returns an entry's key, which its value follows, or NULL. */
static js_value *find_entry(struct vm *vm, const struct values *entries,
                            js_value key)
{
    spend(vm, entries->count / 8);
    spend_on_text(vm, key, 1 + entries->count / 64);
    for (size_t i = 0; i < entries->count; i += 2) {
        if (are_same(entries->items[i], key)) {
            return &entries->items[i];
        }
    }
    return NULL;
}

static void put(struct vm *vm, struct values *entries, js_value key,
                js_value value)
{
    js_value *entry = find_entry(vm, entries, key);

    if (entry != NULL) {
        entry[1] = value;
    } else {
        APPEND(&vm->arena, entries, key);
        APPEND(&vm->arena, entries, value);
    }
}

static js_value collection_constructor(const struct call *call)
{
    struct vm *vm = call->vm;
    bool is_map = call->callee->variant == MAP_PROTOTYPE;
    struct values items = {0};

    if (call->new_target.type != JS_OBJECT) {
        TYPE_ERROR(vm, "Constructor %s requires 'new'", call->callee->name);
    }
    if (!is_nullish(argument(call, 0))) {
        forbid_subclass(call); /* It might have its own `set` or `add`. */
        items = collect(vm, argument(call, 0), -1, NULL).object->elements;
    }
    struct js_object *collection =
        new_instance(vm, call->new_target, is_map ? KIND_MAP : KIND_SET);

    for (size_t i = 0; i < items.count; i++) {
        js_value item = items.items[i];

        if (is_map && item.type != JS_OBJECT) {
            TYPE_ERROR(vm, "Iterator value %s is not an entry object",
                       describe(vm, item));
        }
        put(vm, &collection->elements, is_map ? get(vm, item, "0") : item,
            is_map ? get(vm, item, "1") : item);
    }
    return js_object(collection);
}

static js_value *entry_for(const struct call *call)
{
    return find_entry(call->vm, entries_of(call), argument(call, 0));
}

static js_value map_get(const struct call *call)
{
    const js_value *entry = entry_for(call);

    return entry != NULL ? entry[1] : js_undefined();
}

/** The variant says which argument is the value. */
static js_value collection_put(const struct call *call)
{
    put(call->vm, entries_of(call), argument(call, 0),
        argument(call, (size_t)call->callee->variant));
    return call->self;
}

static js_value collection_has(const struct call *call)
{
    return js_boolean(entry_for(call) != NULL);
}

static js_value collection_delete(const struct call *call)
{
    js_value *entry = entry_for(call);

    if (entry != NULL) {
        entry[0] = entry[1] = js_hole();
    }
    return js_boolean(entry != NULL);
}

static js_value collection_clear(const struct call *call)
{
    const struct values *entries = entries_of(call);

    spend(call->vm, entries->count / 8);
    for (size_t i = 0; i < entries->count; i++) {
        entries->items[i] = js_hole();
    }
    return js_undefined();
}

static js_value collection_size(const struct call *call)
{
    const struct values *entries = entries_of(call);
    size_t size = 0;

    spend(call->vm, entries->count / 8);
    for (size_t i = 0; i < entries->count; i += 2) {
        size += entries->items[i].type != JS_HOLE;
    }
    return js_number((double)size);
}

static js_value collection_for_each(const struct call *call)
{
    const struct values *entries = entries_of(call);
    js_value callback = need_function(call->vm, argument(call, 0));

    for (size_t i = 0; i < entries->count; i += 2) {
        js_value arguments[] = {entries->items[i + 1], entries->items[i],
                                call->self};

        if (arguments[1].type != JS_HOLE) {
            invoke(call->vm, callback, argument(call, 1), arguments, 3);
        }
    }
    return js_undefined();
}

static js_value collection_iterate(const struct call *call)
{
    entries_of(call);
    return new_iterator(call->vm, call->self, (enum view)call->callee->variant);
}

static void add_collection(struct vm *vm, const char *name,
                           enum prototype prototype, const struct method *own)
{
    static const struct method shared[] = {
        {"has", collection_has, 0},
        {"delete", collection_delete, 0},
        {"clear", collection_clear, 0},
        {"forEach", collection_for_each, 0},
        {"keys", collection_iterate, VIEW_KEYS},
        {"values", collection_iterate, VIEW_VALUES},
        {"entries", collection_iterate, VIEW_ENTRIES},
        {0}};

    add_class(vm, (struct builtin_class){name, collection_constructor,
                                         prototype, own, NULL});
    add_methods(vm, vm->prototypes[prototype], shared);
    add_accessor(vm, vm->prototypes[prototype], "size", collection_size, false);
}

static js_value load_weak(const struct call *call)
{
    return load_own(call->vm, "weak", NULL);
}

static js_value weak_accessor(const struct call *call)
{
    return make_on_demand(call, load_weak);
}

void install_collections(struct vm *vm)
{
    static const struct method maps[] = {
        {"get", map_get, 0},
        {"set", collection_put, 1},
        {ITERATOR_KEY, collection_iterate, VIEW_ENTRIES},
        {0}};
    static const struct method sets[] = {
        {"add", collection_put, 0},
        {ITERATOR_KEY, collection_iterate, VIEW_VALUES},
        {0}};

    add_collection(vm, "Map", MAP_PROTOTYPE, maps);
    add_collection(vm, "Set", SET_PROTOTYPE, sets);
    add_accessor(vm, vm->global, "WeakMap", weak_accessor, true);
    add_accessor(vm, vm->global, "WeakSet", weak_accessor, true);
}
