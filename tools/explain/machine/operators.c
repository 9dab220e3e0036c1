/* Conversions, and the operators that are built on them. */
#include "machine/vm.h"

#include "support/numbers.h"

#include <math.h>

bool is_truthy(js_value value)
{
    switch (value.type) {
    case JS_BOOLEAN:
        return value.boolean;
    case JS_NUMBER:
        return value.number != 0 && !isnan(value.number);
    case JS_STRING:
        return *value.text != '\0';
    default:
        return !is_nullish(value);
    }
}

static js_value to_primitive(struct vm *vm, js_value value, bool prefer_text)
{
    static const char *const methods[] = {"valueOf", "toString", "valueOf"};

    if (value.type != JS_OBJECT) {
        return value;
    }
    for (size_t i = 0; i < 2; i++) {
        js_value method = get(vm, value, methods[i + prefer_text]);
        js_value result =
            is_function(method) ? invoke(vm, method, value, NULL, 0) : value;

        if (result.type != JS_OBJECT) {
            return result;
        }
    }
    TYPE_ERROR(vm, "Cannot convert object to primitive value");
}

static double text_to_number(struct vm *vm, const char *text)
{
    text = skip_blanks(text);

    double number = *text != '\0' ? read_number(&vm->arena, &text) : 0;

    return *skip_blanks(text) == '\0' ? number : NAN;
}

double to_number(struct vm *vm, js_value value)
{
    switch (value.type) {
    case JS_NUMBER:
        return value.number;
    case JS_BOOLEAN:
        return value.boolean;
    case JS_NULL:
        return 0;
    case JS_STRING:
        return text_to_number(vm, value.text);
    case JS_SYMBOL:
        TYPE_ERROR(vm, "Cannot convert a Symbol value to a number");
    case JS_OBJECT:
        return to_number(vm, to_primitive(vm, value, false));
    default:
        return NAN;
    }
}

double to_integer(struct vm *vm, js_value value)
{
    double number = to_number(vm, value);

    return isnan(number) ? 0 : trunc(number);
}

uint32_t to_bits(struct vm *vm, js_value value)
{
    double number = to_number(vm, value);

    return isfinite(number) ? (uint32_t)(int64_t)fmod(number, 0x1p32) : 0;
}

const char *to_text(struct vm *vm, js_value value)
{
    switch (value.type) {
    case JS_STRING:
        spend_on_text(vm, value, 1);
        return value.text;
    case JS_NUMBER:
        spend(vm, value.number == trunc(value.number) ? 20 : 2000);
        return number_text(&vm->arena, value.number);
    case JS_BOOLEAN:
        return value.boolean ? "true" : "false";
    case JS_NULL:
        return "null";
    case JS_SYMBOL:
        TYPE_ERROR(vm, "Cannot convert a Symbol value to a string");
    case JS_OBJECT:
        return to_text(vm, to_primitive(vm, value, true));
    default:
        return "undefined";
    }
}

const char *to_key(struct vm *vm, js_value value)
{
    return value.type == JS_SYMBOL ? value.text : to_text(vm, value);
}

js_value key_value(const char *key)
{
    return (js_value){is_marked(key) ? JS_SYMBOL : JS_STRING, .text = key};
}

const char *key_text(struct vm *vm, const char *key)
{
    if (!is_marked(key)) {
        return key;
    }
    const char *name = key + strcspn(key, " ") + 1;

    return (unsigned char)*key == SYMBOL_MARK
               ? arena_printf(&vm->arena, "Symbol(%s)", name)
               : name;
}

const char *describe(struct vm *vm, js_value value)
{
    if (value.type != JS_OBJECT) {
        return key_text(vm, to_key(vm, value));
    }
    if (is_list(value)) {
        return "[object Array]";
    }
    js_value class =
        get_stored(vm, js_object(value.object->prototype), "constructor");

    return arena_printf(&vm->arena, "#<%s>",
                        is_function(class) ? as_function(class)->name
                                           : "Object");
}

const char *describe_with_type(struct vm *vm, js_value value)
{
    if (value.type == JS_UNDEFINED || value.type >= JS_SYMBOL) {
        return type_name(value);
    }
    return arena_printf(&vm->arena,
                        value.type == JS_STRING ? "%s \"%s\"" : "%s %s",
                        type_name(value), to_text(vm, value));
}

const char *type_name(js_value value)
{
    static const char *const names[] = {"undefined", "object",   "boolean",
                                        "number",    "string",   "symbol",
                                        "object",    "undefined"};

    return is_function(value) ? "function" : names[value.type];
}

bool are_identical(js_value a, js_value b)
{
    if (a.type != b.type) {
        return false;
    }
    switch (a.type) {
    case JS_BOOLEAN:
        return a.boolean == b.boolean;
    case JS_NUMBER:
        return a.number == b.number;
    case JS_STRING:
    case JS_SYMBOL:
        return same_text(a.text, b.text);
    case JS_OBJECT:
        return a.object == b.object;
    default:
        return true;
    }
}

bool are_same(js_value a, js_value b)
{
    return are_identical(a, b) || (a.type == JS_NUMBER && b.type == JS_NUMBER &&
                                   isnan(a.number) && isnan(b.number));
}

/** With no hint, only a date would rather be a string. */
static js_value to_default(struct vm *vm, js_value value)
{
    return to_primitive(vm, value, is_kind(value, KIND_DATE));
}

static bool are_equal(struct vm *vm, js_value a, js_value b)
{
    if (is_nullish(a) || is_nullish(b)) {
        return is_nullish(a) && is_nullish(b);
    }
    if (a.type != b.type) {
        a = to_default(vm, a);
        b = to_default(vm, b);
    }
    if (a.type == b.type || a.type == JS_SYMBOL || b.type == JS_SYMBOL) {
        return are_identical(a, b);
    }
    return to_number(vm, a) == to_number(vm, b);
}

js_value unary(struct vm *vm, enum operation operation, js_value operand)
{
    switch (operation) {
    case NOT:
        return js_boolean(!is_truthy(operand));
    case NEGATE:
        return js_number(-to_number(vm, operand));
    case TO_NUMBER:
        return js_number(to_number(vm, operand));
    case BIT_NOT:
        return js_number((int32_t)~to_bits(vm, operand));
    case TYPE_OF:
        return js_string(type_name(operand));
    default:
        return js_undefined();
    }
}

static js_value concatenate(struct vm *vm, js_value a, js_value b)
{
    const char *left = to_text(vm, a);
    const char *right = to_text(vm, b);
    char *joined = arena_new(&vm->arena, strlen(left) + strlen(right) + 1);

    stpcpy(stpcpy(joined, left), right);
    return js_string(joined);
}

static double shift_or_mask(enum operation operation, uint32_t a, uint32_t b)
{
    switch (operation) {
    case BIT_AND:
        return (int32_t)(a & b);
    case BIT_OR:
        return (int32_t)(a | b);
    case BIT_XOR:
        return (int32_t)(a ^ b);
    case SHIFT_LEFT:
        return (int32_t)(a << b % 32);
    case SHIFT_RIGHT:
        return (int32_t)a >> b % 32;
    default:
        return a >> b % 32;
    }
}

/** Whether a number looks like `Date.now()`, in ms or in seconds. */
static bool is_time_of_day(double number)
{
    return fabs(number / EPOCH - 1) < 0.001 ||
           fabs(number * 1000 / EPOCH - 1) < 0.001;
}

static js_value calculate(struct vm *vm, enum operation operation, double a,
                          double b)
{
    /* The clock's last digits are as good as dice. */
    if ((operation == REMAINDER || operation == BIT_AND) &&
        vm->has_read_clock && is_time_of_day(a)) {
        vm->date_line = vm->at.line;
    }
    switch (operation) {
    case ADD:
        return js_number(a + b);
    case SUBTRACT:
        return js_number(a - b);
    case MULTIPLY:
        return js_number(a * b);
    case DIVIDE:
        return js_number(a / b);
    case REMAINDER:
        return js_number(fmod(a, b));
    case POWER: /* C says that 1 to any power is 1. JavaScript does not. */
        return js_number(fabs(a) == 1 && !isfinite(b) ? NAN : pow(a, b));
    case LESS:
        return js_boolean(a < b);
    case GREATER:
        return js_boolean(a > b);
    case LESS_OR_EQUAL:
        return js_boolean(a <= b);
    case GREATER_OR_EQUAL:
        return js_boolean(a >= b);
    default:
        return js_number(shift_or_mask(operation, to_bits(vm, js_number(a)),
                                       to_bits(vm, js_number(b))));
    }
}

static js_value convert_and_calculate(struct vm *vm, enum operation operation,
                                      js_value a, js_value b)
{
    a = operation == ADD ? to_default(vm, a) : to_primitive(vm, a, false);
    b = operation == ADD ? to_default(vm, b) : to_primitive(vm, b, false);
    if (operation == ADD && (a.type == JS_STRING || b.type == JS_STRING)) {
        return concatenate(vm, a, b);
    }
    if (operation >= LESS && a.type == JS_STRING && b.type == JS_STRING) {
        int order = strcmp(to_text(vm, a), b.text);

        return calculate(vm, operation, order, 0);
    }
    return calculate(vm, operation, to_number(vm, a), to_number(vm, b));
}

static bool is_instance(struct vm *vm, js_value value, js_value class)
{
    if (!is_function(class)) {
        TYPE_ERROR(vm, "Right-hand side of 'instanceof' is not %s",
                   class.type == JS_OBJECT ? "callable" : "an object");
    }
    js_value prototype = get(vm, class, "prototype");

    if (prototype.type != JS_OBJECT && value.type == JS_OBJECT) {
        refuse(vm, "instanceof with a function that has no prototype");
    }
    return prototype.type == JS_OBJECT && inherits(vm, value, prototype.object);
}

static bool is_in(struct vm *vm, js_value key, js_value object)
{
    if (object.type != JS_OBJECT) {
        TYPE_ERROR(vm, "Cannot use 'in' operator to search for '%s' in %s",
                   describe(vm, key), describe(vm, object));
    }
    return has_property(vm, object.object, to_key(vm, key));
}

js_value binary(struct vm *vm, enum operation operation, js_value a, js_value b)
{
    spend_on_text(vm, a, 1);
    switch (operation) {
    case EQUAL:
    case UNEQUAL:
        return js_boolean(are_equal(vm, a, b) == (operation == EQUAL));
    case IDENTICAL:
    case NOT_IDENTICAL:
        return js_boolean(are_identical(a, b) == (operation == IDENTICAL));
    case INSTANCE_OF:
        return js_boolean(is_instance(vm, a, b));
    case IN:
        return js_boolean(is_in(vm, a, b));
    case CONCATENATE:
        return concatenate(vm, a, b);
    default:
        return a.type == JS_NUMBER && b.type == JS_NUMBER
                   ? calculate(vm, operation, a.number, b.number)
                   : convert_and_calculate(vm, operation, a, b);
    }
}
