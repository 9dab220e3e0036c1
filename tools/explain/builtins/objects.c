/* Object and its prototype. */
#include "builtins/builtins.h"

static struct js_object *object_argument(const struct call *call, size_t index)
{
    js_value value = argument(call, index);

    prototype_of(call->vm, value); /* It throws for null and undefined. */
    if (value.type != JS_OBJECT) {
        refuse(call->vm, "%s on a %s", call->callee->name, type_name(value));
    }
    return value.object;
}

static js_value object_constructor(const struct call *call)
{
    if (call->new_target.type == JS_OBJECT &&
        call->new_target.object != &call->callee->object) {
        return js_object(new_instance(call->vm, call->new_target, KIND_PLAIN));
    }
    return js_object(is_nullish(argument(call, 0)) ? new_plain(call->vm)
                                                   : object_argument(call, 0));
}

js_value object_keys(const struct call *call)
{
    js_value list = new_array(call->vm, NULL, 0);

    prototype_of(call->vm, argument(call, 0));

    struct names keys =
        own_keys(call->vm, argument(call, 0), (unsigned)call->callee->variant);

    for (size_t i = 0; i < keys.count; i++) {
        array_append(call->vm, list, key_value(keys.items[i]));
    }
    return list;
}

static js_value object_freeze(const struct call *call)
{
    js_value value = argument(call, 0);

    if (value.type != JS_OBJECT) {
        return value;
    }
    value.object->is_closed = value.object->is_frozen = true;
    for (struct property *property = value.object->properties; property != NULL;
         property = property->next) {
        if ((unsigned char)*property->key != PRIVATE_MARK) {
            property->attributes |= READ_ONLY | PERMANENT;
        }
    }
    return value;
}

static void change_prototype(struct vm *vm, js_value value, js_value prototype)
{
    if (prototype.type != JS_OBJECT && prototype.type != JS_NULL) {
        TYPE_ERROR(vm, "Object prototype may only be an Object or null: %s",
                   describe(vm, prototype));
    }
    if (value.type != JS_OBJECT || value.object->is_closed ||
        is_kind(value, KIND_PROMISE)) {
        refuse(vm, "changing the prototype of %s", describe(vm, value));
    }
    if (are_identical(value, prototype) ||
        inherits(vm, prototype, value.object)) {
        TYPE_ERROR(vm, "Cyclic __proto__ value");
    }
    protect_checker(vm, value.object, NULL);
    value.object->prototype =
        prototype.type == JS_OBJECT ? prototype.object : NULL;
}

static js_value object_get_prototype(const struct call *call)
{
    return js_object(prototype_of(call->vm, argument(call, 0)));
}

static js_value object_set_prototype(const struct call *call)
{
    change_prototype(call->vm, argument(call, 0), argument(call, 1));
    return argument(call, 0);
}

static js_value proto_accessor(const struct call *call)
{
    if (call->count > 0) {
        change_prototype(call->vm, call->self, argument(call, 0));
    }
    return js_object(prototype_of(call->vm, call->self));
}

static js_value object_create(const struct call *call)
{
    js_value object = js_object(new_plain(call->vm));

    if (call->count > 1) {
        refuse(call->vm, "the second argument of Object.create");
    }
    change_prototype(call->vm, object, argument(call, 0));
    return object;
}

/** Applies one flag of a descriptor, such as `writable`, if it is there. */
static void apply_flag(struct vm *vm, struct property *property,
                       js_value descriptor, const char *flag, unsigned opposite)
{
    js_value value = get(vm, descriptor, flag);

    if (value.type != JS_UNDEFINED) {
        property->attributes &= ~opposite;
        property->attributes |= is_truthy(value) ? 0 : opposite;
    }
}

static void apply_descriptor(struct vm *vm, struct property *property,
                             js_value descriptor)
{
    js_value getter = get(vm, descriptor, "get");
    js_value setter = get(vm, descriptor, "set");

    if (is_function(getter) || is_function(setter)) {
        if (is_function(getter) || !(property->attributes & ACCESSOR)) {
            property->value = getter;
        }
        property->setter = is_function(setter) ? setter : property->setter;
        property->attributes |= ACCESSOR;
    } else if (has_property(vm, descriptor.object, "value")) {
        property->value = get(vm, descriptor, "value");
        property->attributes &= ~(unsigned)ACCESSOR;
    }
    apply_flag(vm, property, descriptor, "enumerable", HIDDEN);
    apply_flag(vm, property, descriptor, "writable", READ_ONLY);
    apply_flag(vm, property, descriptor, "configurable", PERMANENT);
}

static js_value object_define_property(const struct call *call)
{
    struct vm *vm = call->vm;
    struct js_object *object = object_argument(call, 0);
    const char *key = to_key(vm, argument(call, 1));
    js_value descriptor = js_object(object_argument(call, 2));
    struct property scratch;
    const struct property *old = find_own(vm, object, key, &scratch);
    struct property changed = {.attributes = HIDDEN | READ_ONLY | PERMANENT};

    if (is_list(js_object(object)) || object->is_closed ||
        (old != NULL && old->attributes & PERMANENT)) {
        refuse(vm, "Object.defineProperty on an array or a fixed property");
    }
    protect_checker(vm, object, key);
    changed = old != NULL ? *old : changed;
    apply_descriptor(vm, &changed, descriptor);
    define(vm, object, key, changed.value, changed.attributes)->setter =
        changed.setter;
    return js_object(object);
}

static js_value object_has_own(const struct call *call)
{
    return js_boolean(find_own(call->vm, object_argument(call, 0),
                               to_key(call->vm, argument(call, 1)),
                               &(struct property){0}) != NULL);
}

static js_value own_function(const struct call *call)
{
    static const struct method natives[] = {
        {"keys", object_keys, 0},
        {"allKeys", object_keys, WITH_SYMBOLS},
        {"hasOwn", object_has_own, 0},
        {0}};

    return call_own(call, "objects", natives);
}

static js_value is_prototype_of(const struct call *call)
{
    return js_boolean(call->self.type == JS_OBJECT &&
                      inherits(call->vm, argument(call, 0), call->self.object));
}

static const char *tag_of(struct vm *vm, js_value value)
{
    static const char *const types[] = {"Undefined", "Null",   "Boolean",
                                        "Number",    "String", "Symbol"};
    static const char *const kinds[] = {
        "Object",  "Array",  "Arguments",  "Function",
        "Error",   "Map",    "Set",        "Date",
        "Promise", NULL,     "Generator",  "AsyncGenerator",
        NULL,      "Object", "Uint8Array", "Module"};

    if (value.type != JS_OBJECT) {
        return types[value.type];
    }
    js_value tag = get_stored(vm, js_object(value.object->prototype), TAG_KEY);

    if (value.object == vm->global) {
        return "global";
    }
    if (kinds[value.object->kind] == NULL ||
        (value.object->kind == KIND_PLAIN && value.object->gaps != NULL)) {
        refuse(vm, "turning this built-in object into a string");
    }
    return tag.type == JS_STRING ? tag.text : kinds[value.object->kind];
}

static js_value object_to_string(const struct call *call)
{
    return js_string(arena_printf(&call->vm->arena, "[object %s]",
                                  tag_of(call->vm, call->self)));
}

void install_objects(struct vm *vm)
{
    static const struct method statics[] = {
        {"keys", object_keys, 0},
        {"getOwnPropertyNames", object_keys, WITH_HIDDEN},
        {"freeze", object_freeze, 0},
        {"create", object_create, 0},
        {"getPrototypeOf", object_get_prototype, 0},
        {"setPrototypeOf", object_set_prototype, 0},
        {"defineProperty", object_define_property, 0},
        {"hasOwn", object_has_own, 0},
        {0}};
    static const struct method methods[] = {
        {"hasOwnProperty", own_function, 0},
        {"isPrototypeOf", is_prototype_of, 0},
        {"toString", object_to_string, 0},
        {"valueOf", return_self, 0},
        {0}};
    js_value class = add_class(
        vm, (struct builtin_class){"Object", object_constructor,
                                   OBJECT_PROTOTYPE, methods, statics});

    add_named(vm, class.object, "values entries assign fromEntries is",
              own_function);
    add_accessor(vm, vm->prototypes[OBJECT_PROTOTYPE], "__proto__",
                 proto_accessor, true);
}
