/* Objects and their properties. */
#include "machine/vm.h"

#include "support/numbers.h"

#include <math.h>

struct js_object *new_object(struct vm *vm, enum js_kind kind,
                             enum prototype prototype)
{
    struct js_object *object =
        arena_new(&vm->arena, kind == KIND_FUNCTION ? sizeof(struct js_function)
                                                    : sizeof *object);

    object->kind = kind;
    object->prototype = vm->prototypes[prototype];
    charge_objects(vm, kind == KIND_ERROR ? OBJECTS_PER_ERROR
                                          : kind != KIND_IMMEDIATE);
    return object;
}

struct js_object *new_plain(struct vm *vm)
{
    return new_object(vm, KIND_PLAIN, OBJECT_PROTOTYPE);
}

js_value new_array(struct vm *vm, const js_value *items, size_t count)
{
    struct js_object *array = new_object(vm, KIND_ARRAY, ARRAY_PROTOTYPE);
    size_t size = count * sizeof *items;

    if (count > 0) {
        array->elements = (struct values){
            memcpy(arena_new(&vm->arena, size), items, size), count, count};
    }
    return js_object(array);
}

void array_append(struct vm *vm, js_value array, js_value item)
{
    APPEND(&vm->arena, &array.object->elements, item);
}

void resize_list(struct vm *vm, struct values *list, double count)
{
    if (!(count >= 0 && count <= UINT32_MAX) || count != trunc(count)) {
        throw_new(vm, RANGE_ERROR_PROTOTYPE, "Invalid array length");
    }
    while (list->count < (size_t)count) {
        spend(vm, 1);
        APPEND(&vm->arena, list, js_hole());
    }
    list->count = (size_t)count;
}

int64_t index_of(const char *key)
{
    if (digit_value(*key) > 9 || (key[0] == '0' && key[1] != '\0')) {
        return -1;
    }
    double index = read_digits(&key, 10);

    return *key == '\0' && index < UINT32_MAX ? (int64_t)index : -1;
}

/** Returns the link that points to a property, or else the list's end. */
static struct property **find_link(struct vm *vm, struct js_object *object,
                                   const char *key)
{
    struct property **link = &object->properties;
    size_t passed = 0;

    if (object->kind == KIND_FUNCTION) {
        furnish(vm, (struct js_function *)object);
    }
    for (; *link != NULL && !same_text((*link)->key, key); passed++) {
        link = &(*link)->next;
    }
    vm->steps_left -=
        (int64_t)(passed / 4 * (passed > 64 ? 1 + strlen(key) / 64 : 1));
    return link;
}

struct property *find_own(struct vm *vm, struct js_object *object,
                          const char *key, struct property *scratch)
{
    const struct values *list = &object->elements;
    int64_t index = index_of(key);

    if (is_list(js_object(object)) &&
        (index >= 0 || same_text(key, "length"))) {
        *scratch = (struct property){
            .key = key,
            .value = index < 0 ? js_number((double)list->count)
                     : (size_t)index < list->count ? list->items[index]
                                                   : js_hole(),
            .attributes = (index < 0 ? HIDDEN | PERMANENT : 0) |
                          (object->is_frozen ? READ_ONLY | PERMANENT : 0)};
        return scratch->value.type != JS_HOLE ? scratch : NULL;
    }
    struct property *property = *find_link(vm, object, key);
    const struct gaps *gaps = object->gaps;

    if (property == NULL && object->kind == KIND_NAMESPACE &&
        !same_text(key, "then") && !has_property(vm, object->prototype, key)) {
        refuse(vm, "importing '%s', which the module does not export,",
               key_text(vm, key));
    }
    spend_on_text(vm, js_string(property == NULL && gaps ? gaps->names : ""),
                  2);
    if (property == NULL && gaps != NULL &&
        (is_among(key, gaps->names) ||
         (object->kind == KIND_BUFFER && index >= 0))) {
        bool is_global = object == vm->global;

        refuse(vm, "%s%s%s", is_global ? "" : gaps->owner, is_global ? "" : ".",
               key);
    }
    return property;
}

static struct property *find(struct vm *vm, struct js_object *object,
                             const char *key, struct property *scratch)
{
    struct property *property = NULL;

    for (; object != NULL && property == NULL; object = object->prototype) {
        spend(vm, 1);
        property = find_own(vm, object, key, scratch);
    }
    return property;
}

bool has_property(struct vm *vm, struct js_object *object, const char *key)
{
    return find(vm, object, key, &(struct property){0}) != NULL;
}

/** Refuses to replace what Node would call, but the library does not. */
static void protect_built_ins(struct vm *vm, const struct js_object *object,
                              const char *key)
{
    struct js_object *prototype = vm->prototypes[PROMISE_PROTOTYPE];

    if (vm->cause == NULL) {
        return; /* The built-ins are still being set up. */
    }
    if ((object->kind == KIND_PROMISE || object == prototype) &&
        is_among(key, "then constructor")) {
        refuse(vm, "replacing a promise's %s", key);
    }
    if (vm->combinations != NULL && same_text(key, "then") &&
        (object == vm->prototypes[ARRAY_PROTOTYPE] ||
         object == vm->prototypes[OBJECT_PROTOTYPE])) {
        refuse(vm, "combining promises when every array has a then");
    }
    if (object->gaps != NULL && same_text(key, "emit") &&
        same_text(object->gaps->owner, "process")) {
        refuse(vm, "replacing process.emit");
    }
    if (same_text(key, "resolve") &&
        object == get_stored(vm, js_object(prototype), "constructor").object) {
        refuse(vm, "replacing Promise.resolve");
    }
}

void protect_checker(struct vm *vm, struct js_object *object, const char *key)
{
    if (!vm->has_checker || object == NULL || object->gaps == NULL) {
        return;
    }
    const struct property *old = key ? *find_link(vm, object, key) : NULL;
    bool is_prototype = *find_link(vm, object, "constructor") != NULL;

    /* A new global, or a setting such as process.exitCode, misleads nobody. */
    if (key == NULL || is_prototype ||
        (old != NULL && old->attributes & HIDDEN &&
         (object == vm->global || !(old->attributes & ACCESSOR)))) {
        refuse(vm, "changing a built-in's %s",
               key ? key_text(vm, key) : "prototype");
    }
}

struct property *define(struct vm *vm, struct js_object *object,
                        const char *key, js_value value, unsigned attributes)
{
    protect_built_ins(vm, object, key);

    struct property **link = find_link(vm, object, key);

    if (*link == NULL) {
        *link = arena_new(&vm->arena, sizeof **link);
    }
    **link = (struct property){.next = (*link)->next,
                               .key = key,
                               .value = value,
                               .attributes = attributes};
    return *link;
}

void define_accessor(struct vm *vm, struct js_object *object, const char *key,
                     js_value function, bool is_setter, unsigned attributes)
{
    struct property *property = *find_link(vm, object, key);

    if (property == NULL || !(property->attributes & ACCESSOR)) {
        property = define(vm, object, key, js_undefined(), 0);
    }
    property->attributes = attributes | ACCESSOR;
    *(is_setter ? &property->setter : &property->value) = function;
}

struct js_object *prototype_of(struct vm *vm, js_value value)
{
    switch (value.type) {
    case JS_OBJECT:
        return value.object->prototype;
    case JS_STRING:
        return vm->prototypes[STRING_PROTOTYPE];
    case JS_NUMBER:
        return vm->prototypes[NUMBER_PROTOTYPE];
    case JS_BOOLEAN:
        return vm->prototypes[BOOLEAN_PROTOTYPE];
    case JS_SYMBOL:
        return vm->prototypes[SYMBOL_PROTOTYPE];
    default:
        TYPE_ERROR(vm, "Cannot convert undefined or null to object");
    }
}

bool inherits(struct vm *vm, js_value value, const struct js_object *ancestor)
{
    const struct js_object *link =
        value.type == JS_OBJECT ? value.object->prototype : NULL;

    for (; link != NULL && link != ancestor; link = link->prototype) {
        spend(vm, 1);
    }
    return link != NULL;
}

js_value get_from(struct vm *vm, struct js_object *start, const char *key,
                  js_value receiver)
{
    struct property scratch;
    const struct property *property = find(vm, start, key, &scratch);

    if (property == NULL && (unsigned char)*key == PRIVATE_MARK) {
        TYPE_ERROR(vm,
                   "Cannot read private member %s from an object whose class "
                   "did not declare it",
                   key_text(vm, key));
    }
    if (property == NULL) {
        return js_undefined();
    }
    if (property->attributes & ACCESSOR && is_function(property->value)) {
        return invoke(vm, property->value, receiver, NULL, 0);
    }
    return property->value;
}

static js_value get_unit(struct vm *vm, const char *text, size_t index)
{
    const char *start = skip_units(text, index);
    size_t size = (size_t)(skip_units(start, 1) - start);

    spend(vm, (size_t)(start - text) / 4);
    return size > 0 ? js_string(arena_copy(&vm->arena, start, size))
                    : js_undefined();
}

js_value get(struct vm *vm, js_value base, const char *key)
{
    if (base.type == JS_OBJECT) {
        return get_from(vm, base.object, key, base);
    }
    if (is_nullish(base)) {
        TYPE_ERROR(vm, "Cannot read properties of %s (reading '%s')",
                   describe(vm, base), key_text(vm, key));
    }
    if (base.type == JS_STRING && same_text(key, "length")) {
        spend(vm, strlen(base.text) / 8);
        return js_number((double)unit_count(base.text));
    }
    if (base.type == JS_STRING && index_of(key) >= 0) {
        return get_unit(vm, base.text, (size_t)index_of(key));
    }
    return get_from(vm, prototype_of(vm, base), key, base);
}

/** Whether a key is the number of an item, or of the place after the last. */
static bool is_near_item(js_value base, js_value key)
{
    return is_list(base) && key.type == JS_NUMBER && key.number >= 0 &&
           key.number <= (double)base.object->elements.count &&
           key.number == (double)(size_t)key.number;
}

js_value get_by_value(struct vm *vm, js_value base, js_value key)
{
    return is_near_item(base, key)
               ? item_at(&base.object->elements, (size_t)key.number)
               : get(vm, base, to_key(vm, key));
}

js_value get_stored(struct vm *vm, js_value base, const char *key)
{
    const struct property *property =
        base.type == JS_OBJECT ? *find_link(vm, base.object, key) : NULL;

    return property != NULL ? property->value : js_undefined();
}

static void set_item(struct vm *vm, struct values *list, size_t index,
                     js_value value)
{
    if (index >= list->count) {
        resize_list(vm, list, (double)index + 1);
    }
    list->items[index] = value;
}

static void set_own(struct vm *vm, struct js_object *object, const char *key,
                    js_value value, unsigned attributes)
{
    if (is_list(js_object(object)) && index_of(key) >= 0) {
        set_item(vm, &object->elements, (size_t)index_of(key), value);
    } else if (is_list(js_object(object)) && same_text(key, "length")) {
        resize_list(vm, &object->elements, to_number(vm, value));
    } else {
        define(vm, object, key, value, attributes);
    }
}

/** Returns NULL, or V8's reason for not assigning. */
static const char *assign(struct vm *vm, js_value base, const char *key,
                          js_value value)
{
    struct arena *arena = &vm->arena;
    struct property scratch;
    struct js_object *prototype = prototype_of(vm, base);
    struct js_object *object = base.type == JS_OBJECT ? base.object : NULL;
    struct property *own = object ? find_own(vm, object, key, &scratch) : NULL;
    struct property *found =
        own != NULL ? own : find(vm, prototype, key, &scratch);
    unsigned attributes = found != NULL ? found->attributes : 0;

    protect_checker(vm, object, key);
    if (attributes & ACCESSOR && is_function(found->setter)) {
        invoke(vm, found->setter, base, &value, 1);
    } else if (attributes & ACCESSOR) {
        return arena_printf(
            arena, "Cannot set property %s of %s which has only a getter",
            key_text(vm, key), describe(vm, base));
    } else if (attributes & READ_ONLY) {
        return arena_printf(
            arena, "Cannot assign to read only property '%s' of object '%s'",
            key_text(vm, key), describe(vm, base));
    } else if (object == NULL) {
        return arena_printf(arena, "Cannot create property '%s' on %s '%s'",
                            key_text(vm, key), type_name(base),
                            describe(vm, base));
    } else if (own == NULL && object->is_closed) {
        return arena_printf(arena,
                            "Cannot add property %s, object is not extensible",
                            key_text(vm, key));
    } else {
        set_own(vm, object, key, value, own != NULL ? attributes : 0);
    }
    return NULL;
}

void protect_mirror(struct vm *vm, js_value list)
{
    if (list.type == JS_OBJECT && list.object->is_mirror) {
        refuse(vm, "changing an 'arguments' that mirrors parameters");
    }
}

void set(struct vm *vm, js_value base, js_value key, js_value value,
         bool is_strict)
{
    protect_mirror(vm, base);
    if (is_near_item(base, key) && !base.object->is_closed) {
        set_item(vm, &base.object->elements, (size_t)key.number, value);
        return;
    }
    if (is_nullish(base)) {
        TYPE_ERROR(vm, "Cannot set properties of %s (setting '%s')",
                   describe(vm, base), describe(vm, key));
    }
    const char *obstacle = assign(vm, base, to_key(vm, key), value);

    if (obstacle != NULL && is_strict) {
        TYPE_ERROR(vm, "%s", obstacle);
    }
}

bool delete_property(struct vm *vm, js_value base, const char *key,
                     bool is_strict)
{
    struct property scratch;

    prototype_of(vm, base); /* It throws for null and undefined. */
    const struct property *own = base.type == JS_OBJECT
                                     ? find_own(vm, base.object, key, &scratch)
                                     : NULL;

    if (own != NULL && own->attributes & PERMANENT) {
        if (is_strict) {
            TYPE_ERROR(vm, "Cannot delete property '%s' of %s",
                       key_text(vm, key), describe(vm, base));
        }
        return false;
    }
    if (own == &scratch) {
        set_own(vm, base.object, key, js_hole(), 0);
    } else if (own != NULL) {
        protect_checker(vm, base.object, key);
        *find_link(vm, base.object, key) = own->next;
    }
    return true;
}
