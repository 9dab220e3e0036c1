/* The loop that carries out instructions, and the ways to leave it. */
#include "machine/activation.h"

static js_value *slot_of(const struct activation *activation,
                         const struct instruction *instruction)
{
    struct environment *environment = activation->environment;

    for (int i = 0; i < instruction->count; i++) {
        environment = environment->parent;
    }
    return &environment->slots[instruction->operand];
}

static js_value *initialized_slot(struct vm *vm,
                                  const struct activation *activation,
                                  const struct instruction *instruction)
{
    js_value *slot = slot_of(activation, instruction);

    if (slot->type != JS_HOLE) {
        return slot;
    }
    if (same_text(instruction->text, "this")) {
        throw_new(vm, REFERENCE_ERROR_PROTOTYPE, THIS_BEFORE_SUPER);
    }
    throw_new(vm, REFERENCE_ERROR_PROTOTYPE,
              "Cannot access '%s' before initialization", instruction->text);
}

static void bury(struct activation *activation, int depth)
{
    js_value top = *below(activation, 0);
    js_value *place = below(activation, depth);

    memmove(place + 1, place, (size_t)depth * sizeof top);
    *place = top;
}

/** Replaces the top `count` values with one. */
static void replace(struct activation *activation, int count, js_value value)
{
    activation->stack.count -= (size_t)count - 1;
    *below(activation, 0) = value;
}

static bool short_circuits(js_value value, enum short_circuit condition)
{
    switch (condition) {
    case IF_NOT_NULLISH:
        return !is_nullish(value);
    case IF_DEFINED:
        return value.type != JS_UNDEFINED;
    default:
        return is_truthy(value) == (condition == IF_TRUTHY);
    }
}

static void restore(struct vm *vm, struct activation *activation,
                    const struct guard *guard)
{
    activation->stack.count = guard->height;
    while (activation->blocks > guard->blocks) {
        leave_environment(vm, activation);
    }
}

/**
 * Leaves guarded code, by throwing, returning or jumping. A `finally` on the
 * way is told how, so that it can carry on afterwards with OP_COMPLETE.
 *
 * Returns false if that leaves the function.
 */
static bool unwind(struct vm *vm, struct activation *activation, int how,
                   js_value value)
{
    const struct instruction *jump =
        how >= 0 ? &activation->code->items[how] : NULL;
    size_t kept = jump != NULL ? (size_t)jump->count : 0;

    while (activation->guards.count > kept) {
        struct guard guard =
            activation->guards.items[--activation->guards.count];

        if (guard.kind == GUARD_FINALLY ||
            (guard.kind == GUARD_CATCH && how == BY_THROWING)) {
            restore(vm, activation, &guard);
            push(vm, activation, value);
            if (guard.kind == GUARD_FINALLY) {
                push(vm, activation, js_number(how));
            }
            activation->next = guard.target;
            return true;
        }
    }
    if (jump != NULL) {
        restore(vm, activation, &activation->guards.items[kept - 1]);
        activation->next = jump->operand;
    }
    return jump != NULL;
}

/** As unwind(), but it also takes finishing, and a throw does not return. */
static bool complete(struct vm *vm, struct activation *activation, int how,
                     js_value value)
{
    if (how == BY_THROWING) {
        throw_value(vm, value);
    }
    return how == BY_FINISHING || unwind(vm, activation, how, value);
}

static js_value call_super(struct vm *vm, js_value callee, js_value new_target,
                           const struct values *arguments)
{
    js_value self = construct(vm, js_object(callee.object->prototype),
                              arguments->items, arguments->count, new_target);

    set_fields(vm, as_function(callee), self);
    return self;
}

static void execute_call(struct vm *vm, struct activation *activation,
                         const struct instruction *instruction)
{
    bool is_spread = instruction->operand == SPREAD_ARGUMENTS;
    int count = is_spread ? 1 : instruction->operand;
    js_value *base = below(activation, count + 1);
    js_value callee = base[1];
    struct values arguments = is_spread
                                  ? base[2].object->elements
                                  : (struct values){base + 2, (size_t)count, 0};

    if (instruction->opcode == OP_SUPER) {
        *base = call_super(vm, callee, *base, &arguments);
    } else if (instruction->opcode == OP_CALL && is_function(callee)) {
        *base = invoke(vm, callee, *base, arguments.items, arguments.count);
    } else if (is_function(callee) && as_function(callee)->constructs) {
        *base = construct(vm, callee, arguments.items, arguments.count, callee);
    } else {
        TYPE_ERROR(vm, "%s is not a %s", instruction->text,
                   instruction->opcode == OP_CALL ? "function" : "constructor");
    }
    activation->stack.count -= (size_t)count + 1;
}

/** Notes which way a branch went, and whether it could ever go the other. */
static void note_branch(struct vm *vm, const struct instruction *branch,
                        js_value condition, bool jumps)
{
    unsigned place = (unsigned)(branch->at.line * 7 + branch->at.column);

    if (condition.type != JS_BOOLEAN && branch[-1].opcode != OP_NUMBER) {
        vm->tested_in = vm->callbacks;
    }
    if (branch->at.line > 0) {
        vm->branches |= (uint64_t)1 << (place % 32 * 2 + jumps);
    }
}

/** Carries out an instruction that may jump. */
static void execute_branch(struct vm *vm, struct activation *activation,
                           const struct instruction *instruction)
{
    bool jumps = true;

    if (instruction->opcode == OP_JUMP_UNLESS) {
        jumps = !is_truthy(*below(activation, 0));
        note_branch(vm, instruction, pop(activation), jumps);
    } else if (instruction->opcode == OP_SHORT_CIRCUIT) {
        jumps = short_circuits(*below(activation, 0),
                               (enum short_circuit)instruction->count);
        note_branch(vm, instruction, *below(activation, 0), jumps);
        activation->stack.count -= !jumps;
    } else if (instruction->opcode == OP_SKIP_CHAIN) {
        jumps = is_nullish(*below(activation, 0));
        if (jumps) {
            replace(activation, instruction->count, js_undefined());
        }
    } else if (instruction->opcode == OP_RECEIVE) {
        int how = (int)pop(activation).number;

        jumps = how != BY_RETURNING &&
                complete(vm, activation, how, *below(activation, 0));
    }
    if (jumps) {
        activation->next = instruction->operand;
    }
}

/** Carries out any instruction that cannot end or suspend the call. */
static inline void execute_one(struct vm *vm, struct activation *activation,
                               const struct instruction *instruction)
{
    int operand = instruction->operand;

    switch (instruction->opcode) {
    case OP_UNDEFINED:
        push(vm, activation, js_undefined());
        break;
    case OP_NULL:
        push(vm, activation, js_object(NULL));
        break;
    case OP_HOLE:
        push(vm, activation, js_hole());
        break;
    case OP_BOOLEAN:
        push(vm, activation, js_boolean(operand));
        break;
    case OP_NUMBER:
        push(vm, activation, js_number(instruction->number));
        break;
    case OP_STRING:
        push(vm, activation, js_string(instruction->text));
        break;
    case OP_POP:
        pop(activation);
        break;
    case OP_PICK:
        push(vm, activation, *below(activation, operand));
        break;
    case OP_BURY:
        bury(activation, operand);
        break;
    case OP_DROP_UNDER:
        replace(activation, operand + 1, *below(activation, 0));
        break;
    case OP_ENTER:
        enter_environment(vm, activation, instruction->block);
        break;
    case OP_LEAVE:
        leave_environment(vm, activation);
        break;
    case OP_RENEW:
        renew_environment(vm, activation);
        break;
    case OP_LOAD:
        push(vm, activation, *initialized_slot(vm, activation, instruction));
        break;
    case OP_STORE:
        *initialized_slot(vm, activation, instruction) = *below(activation, 0);
        break;
    case OP_INITIALIZE:
        *slot_of(activation, instruction) = *below(activation, 0);
        break;
    case OP_ARGUMENT:
        push(vm, activation, argument(activation->call, (size_t)operand));
        break;
    case OP_UNARY:
        replace(activation, 1,
                unary(vm, (enum operation)operand, *below(activation, 0)));
        break;
    case OP_BINARY:
        replace(activation, 2,
                binary(vm, (enum operation)operand, *below(activation, 1),
                       *below(activation, 0)));
        if (below(activation, 0)->type == JS_BOOLEAN) {
            vm->tested_in = vm->callbacks;
        }
        break;
    case OP_CALL:
    case OP_NEW:
    case OP_SUPER:
        execute_call(vm, activation, instruction);
        break;
    case OP_JUMP:
    case OP_JUMP_UNLESS:
    case OP_SHORT_CIRCUIT:
    case OP_SKIP_CHAIN:
    case OP_RECEIVE:
        execute_branch(vm, activation, instruction);
        break;
    case OP_GUARD:
        APPEND(&vm->arena, &activation->guards,
               ((struct guard){(enum guard_kind)instruction->count, operand,
                               activation->stack.count, activation->blocks}));
        break;
    case OP_UNGUARD:
        activation->guards.count--;
        break;
    case OP_JUMP_OUT:
        unwind(vm, activation, activation->next - 1, js_undefined());
        break;
    case OP_THROW:
        throw_afresh(vm, pop(activation));
    case OP_FAIL:
        TYPE_ERROR(vm, "%s", instruction->text);
    default:
        execute_on_objects(vm, activation, instruction);
    }
}

/** A plain call needs no C stack, of which a browser's worker has little. */
static bool is_plain_call(const struct activation *activation,
                          const struct instruction *instruction)
{
    if (instruction->opcode != OP_CALL ||
        instruction->operand == SPREAD_ARGUMENTS) {
        return false;
    }
    js_value callee = *below(activation, instruction->operand);
    const struct code *code =
        is_function(callee) ? as_function(callee)->code : NULL;

    return code != NULL && !code->catches && !code->function->is_async &&
           !code->function->is_generator &&
           code->function->form < FORM_CONSTRUCTOR;
}

/** In Node a built-in is one frame, however many calls ours makes. */
static void make_running(struct vm *vm, struct activation *activation)
{
    struct activation *caller = vm->running;
    bool is_inside_built_in = caller != NULL && is_own_code(caller) &&
                              caller->caller != NULL &&
                              is_own_code(caller->caller);

    activation->frames =
        caller != NULL ? caller->frames + !is_inside_built_in : 1;
    activation->calls = caller != NULL ? caller->calls + 1 : 1;
    activation->caller = caller;
    vm->running = activation;
}

static struct activation *enter_plain_call(struct vm *vm,
                                           struct activation *caller, int count)
{
    js_value *base = below(caller, count + 1);
    struct call call = {vm,       as_function(base[1]), base[0],
                        base + 2, (size_t)count,        js_undefined()};

    spend(vm, 4);
    check_depth(vm);

    struct activation *callee = activate(&call);

    callee->plain_call = call;
    callee->call = &callee->plain_call;
    callee->called_at = vm->at;
    make_running(vm, callee);
    return callee;
}

static struct activation *
leave_plain_call(struct vm *vm, struct activation *callee, js_value result)
{
    struct activation *caller = callee->caller;

    replace(caller, (int)callee->plain_call.count + 2, result);
    vm->at = callee->called_at;
    vm->running = caller;
    retire(vm, callee);
    return caller;
}

static struct result execute(struct vm *vm, struct activation *first)
{
    for (struct activation *activation = first;;) {
        const struct instruction *instruction =
            &activation->code->items[activation->next++];
        enum opcode opcode = instruction->opcode;

        if (instruction->at.line > 0) {
            vm->at = instruction->at;
        }
        spend(vm, 1);
        if (is_plain_call(activation, instruction)) {
            activation = enter_plain_call(vm, activation, instruction->operand);
            continue;
        }
        if (opcode < OP_COMPLETE) {
            execute_one(vm, activation, instruction);
            continue;
        }
        int how =
            opcode == OP_COMPLETE ? (int)pop(activation).number : BY_RETURNING;
        js_value value = pop(activation);

        if (opcode == OP_AWAIT || opcode == OP_YIELD) {
            return (struct result){opcode == OP_AWAIT ? AWAITED : YIELDED,
                                   value};
        }
        if (complete(vm, activation, how, value)) {
            continue;
        }
        if (activation == first) {
            return (struct result){RETURNED, value};
        }
        activation = leave_plain_call(vm, activation, value);
    }
}

/* A stretch of execution, up to the next throw. */
struct stretch {
    struct activation *activation;
    struct result result;
};

static void execute_stretch(struct vm *vm, void *context)
{
    struct stretch *stretch = context;

    stretch->result = execute(vm, stretch->activation);
}

static struct result run_catching(struct vm *vm, struct activation *activation)
{
    struct stretch stretch = {.activation = activation};

    while (!attempt(vm, execute_stretch, &stretch)) {
        if (vm->is_stopped ||
            !unwind(vm, activation, BY_THROWING, vm->thrown)) {
            return (struct result){THREW, vm->thrown};
        }
    }
    return stretch.result;
}

struct result run_activation(struct vm *vm, struct activation *activation)
{
    make_running(vm, activation);

    struct result result = activation->code->catches
                               ? run_catching(vm, activation)
                               : execute(vm, activation);

    vm->running = activation->caller;
    if (result.ending == THREW) {
        throw_value(vm, result.value);
    }
    return result;
}

struct result resume_activation(struct vm *vm, struct activation *activation,
                                enum completion how, js_value value)
{
    int last = activation->next - 1;

    if (last >= 0 && activation->code->items[last].opcode == OP_YIELD) {
        push(vm, activation, value);
        push(vm, activation, js_number(how));
    } else if (how == BY_FINISHING) {
        push(vm, activation, value);
    } else if (!unwind(vm, activation, how, value)) {
        return (struct result){THREW, value};
    }
    make_running(vm, activation);

    struct result result = run_catching(vm, activation);

    vm->running = activation->caller;
    return result;
}
