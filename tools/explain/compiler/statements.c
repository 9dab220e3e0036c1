/* Each statement compiles to code that leaves the stack as it found it. */
#include "compiler/compiler.h"

/* A statement that `break` can leave. */
struct target {
    struct target *outer;
    const struct node *statement;
    int break_guards;    /* How many guards are open where `break` lands. */
    int continue_guards; /* The same for `continue`; 0 if it is no loop. */
    int breaks;          /* The jumps that are waiting to land. */
    int continues;
};

static void compile_statement(struct compiler *compiler,
                              const struct node *node);

/** Returns the jump that the guard takes when it stops something. */
static int begin_guard(struct compiler *compiler, enum guard_kind kind)
{
    compiler->guards++;
    compiler->code->catches |= kind != GUARD_BREAK;
    return emit_jump(compiler, OP_GUARD, (int)kind, NO_JUMP);
}

static void end_guard(struct compiler *compiler)
{
    compiler->guards--;
    emit(compiler, OP_UNGUARD, 0);
}

static void begin_target(struct compiler *compiler, struct target *target,
                         const struct node *statement)
{
    begin_guard(compiler, GUARD_BREAK);
    *target = (struct target){.outer = compiler->targets,
                              .statement = statement,
                              .break_guards = compiler->guards,
                              .breaks = NO_JUMP,
                              .continues = NO_JUMP};
    compiler->targets = target;
}

static void end_target(struct compiler *compiler, const struct target *target)
{
    land(compiler, target->breaks);
    end_guard(compiler);
    compiler->targets = target->outer;
}

/** Whether a label is written just before this target's statement. */
static bool has_label(const struct target *target, const char *label)
{
    for (; target->outer != NULL; target = target->outer) {
        const struct node *outer = target->outer->statement;

        if (outer->kind != NODE_LABEL || outer->body != target->statement) {
            break;
        }
        if (same_text(outer->text, label)) {
            return true;
        }
    }
    return false;
}

static bool is_target_of(const struct target *target, const struct node *jump)
{
    bool is_label = target->statement->kind == NODE_LABEL;

    if (jump->kind == NODE_CONTINUE) {
        return target->continue_guards > 0 &&
               (jump->text == NULL || has_label(target, jump->text));
    }
    return jump->text == NULL
               ? !is_label
               : is_label && same_text(target->statement->text, jump->text);
}

static void compile_jump(struct compiler *compiler, const struct node *node)
{
    struct target *target = compiler->targets;

    while (target != NULL && !is_target_of(target, node)) {
        target = target->outer;
    }
    if (target == NULL) {
        give_up(compiler, "syntax error: there is no such loop or label");
    }
    if (node->kind == NODE_BREAK) {
        target->breaks = emit_jump(compiler, OP_JUMP_OUT, target->break_guards,
                                   target->breaks);
    } else {
        target->continues = emit_jump(
            compiler, OP_JUMP_OUT, target->continue_guards, target->continues);
    }
}

static void compile_label(struct compiler *compiler, const struct node *node)
{
    struct target target;

    begin_target(compiler, &target, node);
    compile_statement(compiler, node->body);
    end_target(compiler, &target);
}

static void compile_effect(struct compiler *compiler, const struct node *node)
{
    if (node != NULL) {
        struct node unused = *node;

        /* With its value unused, `i++` can be the cheaper `++i`. */
        unused.kind = node->kind == NODE_POSTFIX ? NODE_PREFIX : node->kind;
        compile_expression(compiler, &unused);
        emit(compiler, OP_POP, 0);
    }
}

static void compile_loop_test(struct compiler *compiler, struct target *loop)
{
    if (loop->statement->test != NULL) {
        compile_expression(compiler, loop->statement->test);
        loop->breaks = emit_jump(compiler, OP_JUMP_UNLESS, 0, loop->breaks);
    }
}

static void compile_do(struct compiler *compiler, const struct node *node)
{
    struct target loop;

    begin_target(compiler, &loop, node);
    loop.continue_guards = compiler->guards;

    int top = here(compiler);

    compile_statement(compiler, node->body);
    land(compiler, loop.continues);
    compile_loop_test(compiler, &loop);
    emit(compiler, OP_JUMP, top);
    end_target(compiler, &loop);
}

/** This is why a loop's closures have one `let` each, but share one `var`. */
static void renew(struct compiler *compiler, const struct block *block)
{
    if (block->count > 0) {
        emit(compiler, OP_RENEW, 0);
    }
}

/** Returns the only expression that a loop's body or update has, or NULL. */
static const struct node *sole_effect(const struct node *loop)
{
    const struct node *body = loop->body;

    if (body->kind == NODE_BLOCK &&
        (body->items == NULL || body->items->next == NULL)) {
        body = body->items;
    }
    if (body == NULL || body->kind == NODE_EMPTY) {
        return loop->right;
    }
    return body->kind == NODE_EXPRESSION && loop->right == NULL ? body->left
                                                                : NULL;
}

static bool is_variable(const struct compiler *compiler,
                        const struct node *node)
{
    return node->kind == NODE_NAME && is_declared(compiler, node->text);
}

/** Puzzles block the thread by counting to a billion. We jump to the end. */
static void skip_idle_laps(struct compiler *compiler, const struct node *loop)
{
    const struct node *test = loop->test;
    const struct node *step = sole_effect(loop);

    if (step != NULL &&
        (step->kind == NODE_POSTFIX || step->kind == NODE_PREFIX) &&
        same_text(step->text, "+") && is_variable(compiler, step->left) &&
        test != NULL && test->kind == NODE_BINARY &&
        is_among(test->text, "< <=") && test->left->kind == NODE_NAME &&
        same_text(test->left->text, step->left->text) &&
        (test->right->kind == NODE_NUMBER ||
         is_variable(compiler, test->right))) {
        compile_expression(compiler, test->left);
        compile_expression(compiler, test->right);
        emit(compiler, OP_SKIP_LAPS, 0);
        store_name(compiler, test->left->text, ASSIGNING);
        emit(compiler, OP_POP, 0);
    }
}

static void compile_for(struct compiler *compiler, const struct node *node)
{
    struct target loop;

    enter_block(compiler, node->block);
    compile_statement(compiler, node->left);
    renew(compiler, node->block);
    skip_idle_laps(compiler, node);
    begin_target(compiler, &loop, node);
    loop.continue_guards = compiler->guards;

    int top = here(compiler);

    compile_loop_test(compiler, &loop);
    compile_statement(compiler, node->body);
    land(compiler, loop.continues);
    renew(compiler, node->block);
    compile_effect(compiler, node->right);
    emit(compiler, OP_JUMP, top);
    end_target(compiler, &loop);
    leave_block(compiler);
}

/** Leaves the loop as it was being left. An earlier error outranks ours. */
static void compile_iterator_close(struct compiler *compiler, bool awaits)
{
    int failed = begin_guard(compiler, GUARD_CATCH);

    emit(compiler, OP_PICK, 3);
    int cannot_close = emit_jump(compiler, OP_CLOSE, 0, NO_JUMP);

    if (awaits) {
        emit(compiler, OP_AWAIT, 0);
    }
    emit(compiler, OP_POP, 0);
    land(compiler, cannot_close);
    end_guard(compiler);
    emit(compiler, OP_COMPLETE, 0);
    land(compiler, failed);
    emit(compiler, OP_CLOSE_FAILED, 0);
    emit(compiler, OP_COMPLETE, 0);
}

/** iterator value → iterator value */
static void compile_each_body(struct compiler *compiler,
                              const struct node *node)
{
    const struct node *head = node->left;
    const struct node *pattern = head->items != NULL ? head->items : head->left;

    if (pattern->next != NULL || pattern->kind == NODE_ASSIGN) {
        give_up(compiler, "syntax error: this loop needs one plain variable");
    }
    enter_block(compiler, node->block);
    emit(compiler, OP_PICK, 0);
    compile_pattern(compiler, pattern, NULL,
                    head->kind == NODE_LET ? INITIALIZING : ASSIGNING);
    compile_statement(compiler, node->body);
    leave_block(compiler);
}

static void compile_iterator(struct compiler *compiler, const struct node *node)
{
    enter_block(compiler, node->block);
    compile_expression(compiler, node->right);
    leave_block(compiler);
    emit(compiler, same_text(node->text, "in") ? OP_KEYS : OP_ITERATE,
         same_text(node->text, "await"))
        ->text = quote_expression(compiler, node->right);
}

/** The body is in a hidden try-finally, which closes the iterator. */
static void compile_for_each(struct compiler *compiler, const struct node *node)
{
    bool awaits = same_text(node->text, "await");
    struct target loop;

    compile_iterator(compiler, node);
    emit(compiler, OP_UNDEFINED, 0); /* A place for each value in turn. */
    begin_target(compiler, &loop, node);

    int top = here(compiler);

    emit(compiler, OP_POP, 0);
    emit(compiler, OP_NEXT, 0);
    if (awaits) {
        emit(compiler, OP_AWAIT, 0);
    }
    loop.breaks = emit_jump(compiler, OP_UNPACK, 0, loop.breaks);

    int left_early = begin_guard(compiler, GUARD_FINALLY);

    loop.continue_guards = compiler->guards;
    compile_each_body(compiler, node);
    land(compiler, loop.continues);
    end_guard(compiler);
    emit(compiler, OP_JUMP, top);
    land(compiler, left_early);
    compile_iterator_close(compiler, awaits);
    end_target(compiler, &loop);
    emit(compiler, OP_POP, 0);
    emit(compiler, OP_POP, 0);
}

static void hoist(struct compiler *compiler, const struct node *first);

/** Tests the cases in order. Returns the jump that each takes on a match. */
static int *compile_case_tests(struct compiler *compiler,
                               const struct node *first)
{
    struct {
        int *items;
        size_t count, capacity;
    } matches = {0};

    for (const struct node *item = first; item; item = item->next) {
        if (item->kind == NODE_CASE && item->test != NULL) {
            emit(compiler, OP_PICK, 0);
            compile_expression(compiler, item->test);
            emit(compiler, OP_BINARY, NOT_IDENTICAL);
            APPEND(compiler->arena, &matches,
                   emit_jump(compiler, OP_JUMP_UNLESS, 0, NO_JUMP));
        }
    }
    APPEND(compiler->arena, &matches, NO_JUMP);
    return matches.items;
}

static void compile_switch(struct compiler *compiler, const struct node *node)
{
    struct target target;

    compile_expression(compiler, node->test);
    enter_block(compiler, node->block);
    hoist(compiler, node->items);
    begin_target(compiler, &target, node);

    const int *match = compile_case_tests(compiler, node->items);
    int no_match = emit_jump(compiler, OP_JUMP, 0, NO_JUMP);

    for (const struct node *item = node->items; item; item = item->next) {
        if (item->kind != NODE_CASE) {
            compile_statement(compiler, item);
        } else if (item->test != NULL) {
            land(compiler, *match++);
        } else {
            land(compiler, no_match);
            no_match = NO_JUMP;
        }
    }
    land(compiler, no_match);
    end_target(compiler, &target);
    leave_block(compiler);
    emit(compiler, OP_POP, 0);
}

static void compile_if(struct compiler *compiler, const struct node *node)
{
    compile_expression(compiler, node->test);
    int otherwise = emit_jump(compiler, OP_JUMP_UNLESS, 0, NO_JUMP);

    compile_statement(compiler, node->left);
    int end = emit_jump(compiler, OP_JUMP, 0, NO_JUMP);

    land(compiler, otherwise);
    compile_statement(compiler, node->right);
    land(compiler, end);
}

static void compile_catch(struct compiler *compiler, const struct node *node)
{
    int caught = begin_guard(compiler, GUARD_CATCH);

    compile_statement(compiler, node->body);
    end_guard(compiler);

    int end = emit_jump(compiler, OP_JUMP, 0, NO_JUMP);

    land(compiler, caught);
    enter_block(compiler, node->block);
    if (node->left != NULL) {
        compile_pattern(compiler, node->left, NULL, INITIALIZING);
    } else {
        emit(compiler, OP_POP, 0);
    }
    compile_statement(compiler, node->right);
    leave_block(compiler);
    land(compiler, end);
}

static void compile_finally(struct compiler *compiler, const struct node *node)
{
    int left_early = begin_guard(compiler, GUARD_FINALLY);

    compile_statement(compiler, node->body);
    end_guard(compiler);
    emit(compiler, OP_UNDEFINED, 0);
    emit(compiler, OP_NUMBER, 0)->number = BY_FINISHING;
    land(compiler, left_early);
    compile_statement(compiler, node->right);
    emit(compiler, OP_COMPLETE, 0);
}

static void compile_declaration(struct compiler *compiler,
                                const struct node *node)
{
    enum store store = node->kind == NODE_VAR ? ASSIGNING : INITIALIZING;

    for (const struct node *item = node->items; item; item = item->next) {
        if (item->kind == NODE_ASSIGN) {
            compile_expression(compiler, item->right);
            compile_pattern(compiler, item->left, item->right, store);
        } else if (store == INITIALIZING) {
            emit(compiler, OP_UNDEFINED, 0);
            compile_pattern(compiler, item, NULL, store);
        }
    }
}

static void compile_return(struct compiler *compiler, const struct node *node)
{
    const struct function *function = compiler->code->function;

    compile_expression(compiler, node->left);
    if (function->is_async && function->is_generator && node->left != NULL) {
        emit(compiler, OP_AWAIT, 0);
    }
    emit(compiler, OP_RETURN, 0);
}

static void compile_simple(struct compiler *compiler, const struct node *node)
{
    if (node->kind == NODE_EXPRESSION) {
        compile_effect(compiler, node->left);
    } else if (node->kind == NODE_THROW) {
        compile_expression(compiler, node->left);
        emit(compiler, OP_THROW, 0);
    } else if (node->kind == NODE_HOISTED && !node->left->function->is_async &&
               !node->left->function->is_generator) {
        share_block_function(compiler, node->text);
    } else if (node->kind == NODE_FIELD) {
        load_name(compiler, "this");
        compile_property(compiler, node, 0);
        emit(compiler, OP_POP, 0);
    } else if (node->kind == NODE_BLOCK) {
        enter_block(compiler, node->block);
        compile_statements(compiler, node->items);
        leave_block(compiler);
    }
}

static void compile_statement(struct compiler *compiler,
                              const struct node *node)
{
    static void (*const rules[])(struct compiler *, const struct node *) = {
        [NODE_VAR] = compile_declaration, [NODE_LET] = compile_declaration,
        [NODE_IF] = compile_if,           [NODE_FOR] = compile_for,
        [NODE_DO] = compile_do,           [NODE_FOR_EACH] = compile_for_each,
        [NODE_SWITCH] = compile_switch,   [NODE_LABEL] = compile_label,
        [NODE_BREAK] = compile_jump,      [NODE_CONTINUE] = compile_jump,
        [NODE_RETURN] = compile_return,   [NODE_CATCH] = compile_catch,
        [NODE_FINALLY] = compile_finally,
    };

    if (node != NULL) {
        visit(compiler, node,
              rules[node->kind] != NULL ? rules[node->kind] : compile_simple);
    }
}

static void hoist(struct compiler *compiler, const struct node *first)
{
    for (const struct node *node = first; node; node = node->next) {
        if (node->kind == NODE_IMPORT) {
            visit(compiler, node, compile_declaration);
        } else if (node->kind == NODE_HOISTED) {
            compile_expression(compiler, node->left);
            store_name(compiler, node->text, INITIALIZING);
            emit(compiler, OP_POP, 0);
        }
    }
}

void compile_statements(struct compiler *compiler, const struct node *first)
{
    hoist(compiler, first);
    for (const struct node *node = first; node; node = node->next) {
        compile_statement(compiler, node);
    }
}
