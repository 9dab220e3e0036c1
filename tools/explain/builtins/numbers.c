/* Number, Boolean, Math, and the global functions that parse numbers. */
#include "builtins/builtins.h"

#include "support/numbers.h"

#include <float.h>
#include <math.h>

#define MAX_SAFE_INTEGER 9007199254740991.0

static double number_argument(const struct call *call, size_t index)
{
    return to_number(call->vm, argument(call, index));
}

static js_value convert(const struct call *call)
{
    if (call->new_target.type == JS_OBJECT) {
        refuse(call->vm, "new %s", call->callee->name);
    }
    if (call->callee->variant == BOOLEAN_PROTOTYPE) {
        return js_boolean(is_truthy(argument(call, 0)));
    }
    return js_number(call->count > 0 ? number_argument(call, 0) : 0);
}

static js_value parse_int(const struct call *call)
{
    const char *text = skip_blanks(to_text(call->vm, argument(call, 0)));
    int radix = (int)to_bits(call->vm, argument(call, 1));
    double sign = *text == '-' ? -1 : 1;

    spend(call->vm, strlen(text));
    text += *text == '-' || *text == '+';
    if ((radix == 0 || radix == 16) && *text == '0' &&
        (text[1] | 0x20) == 'x') {
        text += 2;
        radix = 16;
    }
    radix = radix == 0 ? 10 : radix;
    return js_number(
        radix >= 2 && radix <= 36 ? sign * read_digits(&text, radix) : NAN);
}

static js_value parse_float(const struct call *call)
{
    const char *text = skip_blanks(to_text(call->vm, argument(call, 0)));

    return js_number(read_decimal(&call->vm->arena, &text));
}

static js_value own_function(const struct call *call)
{
    return call_own(call, "numbers", NULL);
}

/** The global `isNaN`, or `isFinite` if the variant is set. */
static js_value converting_test(const struct call *call)
{
    double number = number_argument(call, 0);

    return js_boolean(call->callee->variant ? isfinite(number) : isnan(number));
}

static js_value primitive_value(const struct call *call)
{
    if (call->self.type != JS_NUMBER && call->self.type != JS_BOOLEAN) {
        TYPE_ERROR(call->vm, "%s requires that 'this' be a Number",
                   call->callee->name);
    }
    return call->self;
}

static js_value primitive_to_string(const struct call *call)
{
    js_value self = primitive_value(call);

    return self.type == JS_NUMBER && argument(call, 0).type != JS_UNDEFINED
               ? own_function(call)
               : js_string(to_text(call->vm, self));
}

static js_value number_to_fixed(const struct call *call)
{
    double number = to_number(call->vm, primitive_value(call));
    double places = to_integer(call->vm, argument(call, 0));

    if (places < 0 || places > 100) {
        throw_new(call->vm, RANGE_ERROR_PROTOTYPE,
                  "toFixed() digits argument must be between 0 and 100");
    }
    if (!(fabs(number) < 1e21)) {
        return js_string(to_text(call->vm, call->self));
    }
    spend(call->vm, 500);

    /* C rounds an exact tie to even, but JavaScript rounds it up. */
    bool is_tie = fmod(ldexp(fabs(number), (int)places + 1), 2) == 1;
    const char *sign = number < 0 ? "-" : "";
    struct arena *arena = &call->vm->arena;

    if (!is_tie || places == 0) {
        return js_string(arena_printf(arena, "%s%.*f", sign, (int)places,
                                      fabs(number) + (is_tie ? 0.5 : 0)));
    }
    /* With one more place it ends in 25 or 75, so nothing carries. */
    const char *exact =
        arena_printf(arena, "%.*f", (int)places + 1, fabs(number));
    int kept = (int)strlen(exact) - 2;

    return js_string(
        arena_printf(arena, "%s%.*s%c", sign, kept, exact, exact[kept] + 1));
}

static double round_half_up(double number)
{
    return copysign(floor(number) + (number - floor(number) >= 0.5), number);
}

/* Only functions on whose last digit C and V8 are sure to agree. */
static const struct {
    const char *name;
    double (*compute)(double number);
} math_functions[] = {
    {"floor", floor}, {"ceil", ceil}, {"round", round_half_up},
    {"trunc", trunc}, {"abs", fabs},  {"sqrt", sqrt}};

static js_value math_function(const struct call *call)
{
    return js_number(math_functions[call->callee->variant].compute(
        number_argument(call, 0)));
}

static js_value math_random(const struct call *call)
{
    struct vm *vm = call->vm;
    const struct loading *loaded = &vm->costs.pace.loaded;
    double number = next_random(&vm->dice);

    vm->dice_line = vm->dice_line > 0 ? vm->dice_line : vm->at.line;
    vm->throws++;
    if (loaded->is_on && (loaded->only == 0 || loaded->only == vm->throws)) {
        number = loaded->is_high ? 1 - 0x1p-53 : 0;
    }
    return js_number(number);
}

static void add_constant(struct vm *vm, js_value owner, const char *name,
                         double number)
{
    define(vm, owner.object, name, js_number(number),
           HIDDEN | READ_ONLY | PERMANENT);
}

static void install_math(struct vm *vm)
{
    static const struct method methods[] = {{"random", math_random, 0}, {0}};
    js_value math = equip(vm, new_plain(vm), "Math", methods);

    for (size_t i = 0; i < COUNT_OF(math_functions); i++) {
        add_methods(vm, math.object,
                    (struct method[]){
                        {math_functions[i].name, math_function, (int)i}, {0}});
    }
    add_named(vm, math.object, "max min pow sign", own_function);
    add_constant(vm, math, "PI", 3.141592653589793);
    add_constant(vm, math, "E", 2.718281828459045);
    add_global(vm, "Math", math);
}

void install_numbers(struct vm *vm)
{
    static const struct method globals[] = {{"parseInt", parse_int, 0},
                                            {"parseFloat", parse_float, 0},
                                            {"isNaN", converting_test, false},
                                            {"isFinite", converting_test, true},
                                            {0}};
    /* Booleans have all but the first. */
    static const struct method methods[] = {
        {"toFixed", number_to_fixed, 0},
        {"toString", primitive_to_string, 0},
        {"valueOf", primitive_value, 0},
        {0}};
    js_value number =
        add_class(vm, (struct builtin_class){"Number", convert,
                                             NUMBER_PROTOTYPE, methods, NULL});

    add_class(vm, (struct builtin_class){"Boolean", convert, BOOLEAN_PROTOTYPE,
                                         methods + 1, NULL});
    add_methods(vm, number.object, globals);
    add_named(vm, number.object, "isNaN isFinite isInteger isSafeInteger",
              own_function);
    add_constant(vm, number, "MAX_SAFE_INTEGER", MAX_SAFE_INTEGER);
    add_constant(vm, number, "MIN_SAFE_INTEGER", -MAX_SAFE_INTEGER);
    add_constant(vm, number, "MAX_VALUE", DBL_MAX);
    add_constant(vm, number, "EPSILON", DBL_EPSILON);
    add_constant(vm, number, "POSITIVE_INFINITY", INFINITY);
    add_constant(vm, number, "NEGATIVE_INFINITY", -INFINITY);
    add_constant(vm, js_object(vm->global), "NaN", NAN);
    add_constant(vm, js_object(vm->global), "Infinity", INFINITY);
    add_methods(vm, vm->global, globals);
    install_math(vm);
}
