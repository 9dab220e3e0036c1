/* The methods of arrays that call a function for their items. */
#include "builtins/builtins.h"

/** Calls the callback for one item, with the usual three arguments. */
static js_value visit_item(const struct call *call, size_t index)
{
    js_value arguments[] = {item_at(items_of(call), index),
                            js_number((double)index), call->self};

    return invoke(call->vm, argument(call, 0), argument(call, 1), arguments, 3);
}

/** Returns the length to walk, which is fixed before the first callback. */
static size_t begin_walk(const struct call *call)
{
    size_t length = items_of(call)->count;

    need_function(call->vm, argument(call, 0));
    spend(call->vm, length);
    return length;
}

static bool has_item(const struct call *call, size_t index)
{
    const struct values *items = items_of(call);

    return index < items->count && items->items[index].type != JS_HOLE;
}

static js_value array_for_each(const struct call *call)
{
    for (size_t i = 0, length = begin_walk(call); i < length; i++) {
        if (has_item(call, i)) {
            visit_item(call, i);
        }
    }
    return js_undefined();
}

static js_value array_map(const struct call *call)
{
    js_value mapped = new_array(call->vm, NULL, 0);

    for (size_t i = 0, length = begin_walk(call); i < length; i++) {
        array_append(call->vm, mapped,
                     has_item(call, i) ? visit_item(call, i) : js_hole());
    }
    return mapped;
}

static js_value array_flat_map(const struct call *call)
{
    js_value flat = new_array(call->vm, NULL, 0);

    flatten_into(call->vm, flat, &array_map(call).object->elements, 1);
    return flat;
}

static js_value array_filter(const struct call *call)
{
    js_value kept = new_array(call->vm, NULL, 0);

    for (size_t i = 0, length = begin_walk(call); i < length; i++) {
        js_value item = item_at(items_of(call), i);

        if (has_item(call, i) && is_truthy(visit_item(call, i))) {
            array_append(call->vm, kept, item);
        }
    }
    return kept;
}

/** `some` and `every`. The variant is the answer that ends the walk. */
static js_value array_test(const struct call *call)
{
    bool decisive = call->callee->variant;

    for (size_t i = 0, length = begin_walk(call); i < length; i++) {
        if (has_item(call, i) && is_truthy(visit_item(call, i)) == decisive) {
            return js_boolean(decisive);
        }
    }
    return js_boolean(!decisive);
}

/* The variants of the methods below. */
enum {
    BACKWARDS = 1,
    FOR_INDEX = 2,
    IN_A_COPY = 4
};

static size_t nth_index(const struct call *call, size_t nth, size_t length)
{
    return call->callee->variant & BACKWARDS ? length - 1 - nth : nth;
}

static js_value array_find(const struct call *call)
{
    bool wants_index = call->callee->variant & FOR_INDEX;

    for (size_t i = 0, length = begin_walk(call); i < length; i++) {
        size_t index = nth_index(call, i, length);
        js_value item = item_at(items_of(call), index);

        if (is_truthy(visit_item(call, index))) {
            return wants_index ? js_number((double)index) : item;
        }
    }
    return wants_index ? js_number(-1) : js_undefined();
}

static js_value array_reduce(const struct call *call)
{
    js_value total = call->count > 1 ? call->arguments[1] : js_hole();

    for (size_t i = 0, length = begin_walk(call); i < length; i++) {
        size_t index = nth_index(call, i, length);
        js_value arguments[] = {total, item_at(items_of(call), index),
                                js_number((double)index), call->self};

        if (has_item(call, index)) {
            total = total.type == JS_HOLE
                        ? arguments[1]
                        : invoke(call->vm, argument(call, 0), js_undefined(),
                                 arguments, 4);
        }
    }
    if (total.type == JS_HOLE) {
        TYPE_ERROR(call->vm, "Reduce of empty array with no initial value");
    }
    return total;
}

static bool sorts_before(const struct call *call, js_value a, js_value b)
{
    struct vm *vm = call->vm;
    js_value pair[] = {a, b};

    if (a.type == JS_HOLE || b.type == JS_HOLE) {
        return a.type != JS_HOLE;
    }
    if (a.type == JS_UNDEFINED || b.type == JS_UNDEFINED) {
        return a.type != JS_UNDEFINED;
    }
    if (argument(call, 0).type == JS_UNDEFINED) {
        return strcmp(to_text(vm, a), to_text(vm, b)) < 0;
    }
    return to_number(
               vm, invoke(vm, argument(call, 0), js_undefined(), pair, 2)) < 0;
}

/** Returns how many items are in order at the front, reversing a descent. */
static size_t sort_first_run(const struct call *call, struct values list)
{
    if (list.count < 2) {
        return list.count;
    }
    bool descends = sorts_before(call, list.items[1], list.items[0]);
    size_t end = 2;

    while (end < list.count && sorts_before(call, list.items[end],
                                            list.items[end - 1]) == descends) {
        end++;
    }
    for (size_t i = 0; descends && i < end / 2; i++) {
        js_value item = list.items[i];

        list.items[i] = list.items[end - 1 - i];
        list.items[end - 1 - i] = item;
    }
    return end;
}

/** Binary insertion. On a short array V8 makes these same comparisons. */
static void sort_list(const struct call *call, struct values list)
{
    for (size_t i = sort_first_run(call, list); i < list.count; i++) {
        js_value item = list.items[i];
        size_t low = 0;

        for (size_t high = i; low < high;) {
            size_t middle = (low + high) / 2;

            if (sorts_before(call, item, list.items[middle])) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        spend(call->vm, 1 + (i - low) / 16);
        memmove(list.items + low + 1, list.items + low,
                (i - low) * sizeof item);
        list.items[low] = item;
    }
}

static js_value array_sort(const struct call *call)
{
    const struct values *items = items_of(call);
    js_value copy = new_array(call->vm, items->items, items->count);

    sort_list(call, copy.object->elements);
    if (call->callee->variant & IN_A_COPY) {
        return copy;
    }
    *items_to_change(call) = copy.object->elements;
    return call->self;
}

const struct method array_walks[] = {
    {"forEach", array_for_each, 0},
    {"map", array_map, 0},
    {"flatMap", array_flat_map, 0},
    {"filter", array_filter, 0},
    {"some", array_test, true},
    {"every", array_test, false},
    {"find", array_find, 0},
    {"findIndex", array_find, FOR_INDEX},
    {"findLast", array_find, BACKWARDS},
    {"findLastIndex", array_find, BACKWARDS | FOR_INDEX},
    {"reduce", array_reduce, 0},
    {"reduceRight", array_reduce, BACKWARDS},
    {"sort", array_sort, 0},
    {"toSorted", array_sort, IN_A_COPY},
    {0}};
