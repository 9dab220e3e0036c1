/* Each expression compiles to code that pushes one value. */
#include "compiler/compiler.h"

#include "support/numbers.h"

enum operation binary_operation(const char *mark)
{
    static const char *const marks[] = {
        "+",  "-",  "*",  "/",  "%",   "**",  "&",
        "|",  "^",  "<<", ">>", ">>>", "<",   ">",
        "<=", ">=", "==", "!=", "===", "!==", "instanceof"};
    enum operation operation = ADD;

    while (operation < IN && !same_text(marks[operation], mark)) {
        operation++;
    }
    return operation;
}

int short_circuit_of(const char *mark)
{
    return same_text(mark, "&&")   ? IF_FALSY
           : same_text(mark, "||") ? IF_TRUTHY
           : same_text(mark, "??") ? IF_NOT_NULLISH
                                   : -1;
}

static const char *quote(struct arena *arena, const struct node *node, int room)
{
    const char *dot = node->is_optional ? "?." : ".";

    switch (room > 0 ? node->kind : NODE_EMPTY) {
    case NODE_NAME:
    case NODE_KEYWORD:
    case NODE_PRIVATE:
        return node->text;
    case NODE_NUMBER:
        return number_text(arena, node->number);
    case NODE_STRING:
        return arena_printf(arena, "\"%.80s\"", node->text);
    case NODE_CALL:
        return arena_printf(arena, "%s(...)",
                            quote(arena, node->left, room - 1));
    case NODE_MEMBER:
        if (node->right->kind == NODE_STRING) {
            return arena_printf(arena, "%s%s%s",
                                quote(arena, node->left, room - 1), dot,
                                node->right->text);
        }
        return arena_printf(arena, "%s[%s]", quote(arena, node->left, room - 1),
                            quote(arena, node->right, room / 2));
    default:
        return "(intermediate value)";
    }
}

const char *quote_expression(struct compiler *compiler, const struct node *node)
{
    return quote(compiler->arena, node, 12);
}

static void compile_array(struct compiler *compiler, const struct node *node)
{
    emit(compiler, OP_ARRAY, 0);
    for (const struct node *item = node->items; item; item = item->next) {
        if (item->kind == NODE_SPREAD) {
            compile_expression(compiler, item->left);
            emit(compiler, OP_SPREAD, 0)->text =
                quote_expression(compiler, item->left);
        } else {
            compile_expression(compiler, item);
            emit(compiler, OP_APPEND, 0);
        }
    }
}

static void compile_object_item(struct compiler *compiler,
                                const struct node *item)
{
    if (item->kind == NODE_SPREAD) {
        compile_expression(compiler, item->left);
        emit(compiler, OP_COPY, 0);
    } else if (item->is_shorthand && item->right->kind == NODE_ASSIGN) {
        give_up(compiler, "syntax error: expected ':' here, not '='");
    } else {
        compile_property(compiler, item, 0);
    }
}

static void compile_object(struct compiler *compiler, const struct node *node)
{
    emit(compiler, OP_OBJECT, 0);
    for (const struct node *item = node->items; item; item = item->next) {
        visit(compiler, item, compile_object_item);
    }
}

static void compile_template(struct compiler *compiler, const struct node *node)
{
    compile_expression(compiler, node->items);
    for (const struct node *item = node->items->next; item; item = item->next) {
        compile_expression(compiler, item);
        emit(compiler, OP_BINARY, CONCATENATE);
    }
}

/** At a `?.`, the chain so far has `count` values on the stack. */
static void skip_if_optional(struct compiler *compiler, const struct node *link,
                             int count)
{
    if (link->is_optional) {
        compiler->chain_exits =
            emit_jump(compiler, OP_SKIP_CHAIN, count, compiler->chain_exits);
    }
}

static void compile_chain(struct compiler *compiler, const struct node *node)
{
    int outer = compiler->chain_exits;

    compiler->chain_exits = NO_JUMP;
    compile_expression(compiler, node->left);
    land(compiler, compiler->chain_exits);
    compiler->chain_exits = outer;
}

/** Leaves the object under the value if it is wanted as a call's `this`. */
static void compile_member(struct compiler *compiler, const struct node *node,
                           bool keep_object)
{
    bool is_super = node->left->kind == NODE_SUPER;

    if (is_super) {
        load_name(compiler, "this");
    } else {
        compile_expression(compiler, node->left);
    }
    skip_if_optional(compiler, node, 1);
    if (keep_object) {
        emit(compiler, OP_PICK, 0);
    }
    if (is_super) {
        load_name(compiler, "(callee)");
    }
    compile_expression(compiler, node->right);
    emit(compiler, is_super ? OP_GET_SUPER : OP_GET, 0);
}

/** Returns the operand for the call. */
static int compile_arguments(struct compiler *compiler, const struct node *call)
{
    int count = 0;

    for (const struct node *item = call->items; item; item = item->next) {
        if (item->kind == NODE_SPREAD) {
            compile_array(compiler, call);
            return SPREAD_ARGUMENTS;
        }
    }
    for (const struct node *item = call->items; item; item = item->next) {
        compile_expression(compiler, item);
        count++;
    }
    return count;
}

static void compile_call(struct compiler *compiler, const struct node *node)
{
    const struct node *callee = node->left;

    if (callee->kind == NODE_SUPER) {
        load_name(compiler, "new.target");
        load_name(compiler, "(callee)");
        emit(compiler, OP_SUPER, compile_arguments(compiler, node));
        store_name(compiler, "this", INITIALIZING);
        return;
    }
    if (callee->kind == NODE_CHAIN) {
        give_up(compiler, "calling (a?.b) in parentheses is not supported");
    }
    if (callee->kind == NODE_MEMBER && node->kind == NODE_CALL) {
        compile_member(compiler, callee, true);
    } else {
        /* The `this` goes in afterwards, or a `?.` in the callee strands it. */
        compile_expression(compiler, callee);
        emit(compiler, OP_UNDEFINED, 0);
        emit(compiler, OP_BURY, 1);
    }
    skip_if_optional(compiler, node, 2);

    int count = compile_arguments(compiler, node);

    emit(compiler, node->kind == NODE_NEW ? OP_NEW : OP_CALL, count)->text =
        quote_expression(compiler, callee);
}

static void compile_delete(struct compiler *compiler, const struct node *member)
{
    if (member->kind != NODE_MEMBER || member->right->kind == NODE_PRIVATE) {
        give_up(compiler, "delete is supported only on a plain property");
    }
    compile_expression(compiler, member->left);
    compile_expression(compiler, member->right);
    emit(compiler, OP_DELETE, 0);
}

static void compile_unary(struct compiler *compiler, const struct node *node)
{
    /* The operators' first letters, in the order of enum operation. */
    static const char initials[] = "!-+~tv";
    const struct node *operand = node->left;

    if (same_text(node->text, "delete")) {
        compile_delete(compiler, operand);
        return;
    }
    if (same_text(node->text, "typeof") && operand->kind == NODE_NAME &&
        !is_declared(compiler, operand->text)) {
        compiler->at = operand->at;
        emit(compiler, OP_LOAD_GLOBAL, true)->text = operand->text;
    } else {
        compile_expression(compiler, operand);
    }
    emit(compiler, OP_UNARY,
         NOT + (int)(strchr(initials, *node->text) - initials));
}

static void compile_binary(struct compiler *compiler, const struct node *node)
{
    int condition = short_circuit_of(node->text);

    compile_expression(compiler, node->left);
    if (condition >= 0) {
        int skip = emit_jump(compiler, OP_SHORT_CIRCUIT, condition, NO_JUMP);

        compile_expression(compiler, node->right);
        land(compiler, skip);
    } else if (same_text(node->text, ",")) {
        emit(compiler, OP_POP, 0);
        compile_expression(compiler, node->right);
    } else {
        compile_expression(compiler, node->right);
        emit(compiler, OP_BINARY, (int)binary_operation(node->text));
    }
}

void compile_choice(struct compiler *compiler, const struct node *node)
{
    void (*compile_arm)(struct compiler *, const struct node *) =
        node->kind == NODE_IF ? compile_statement : compile_expression;

    compile_expression(compiler, node->test);
    int otherwise = emit_jump(compiler, OP_JUMP_UNLESS, 0, NO_JUMP);

    compile_arm(compiler, node->left);
    int end = emit_jump(compiler, OP_JUMP, 0, NO_JUMP);

    land(compiler, otherwise);
    compile_arm(compiler, node->right);
    land(compiler, end);
}

static void await_if_async(struct compiler *compiler)
{
    if (compiler->code->function->is_async) {
        emit(compiler, OP_AWAIT, 0);
    }
}

/** An async generator awaits what it yields, and what it is told to return. */
static void compile_yield(struct compiler *compiler, const struct node *node)
{
    compile_expression(compiler, node->left);
    await_if_async(compiler);
    emit(compiler, OP_YIELD, 0);

    int carry_on = emit_jump(compiler, OP_RECEIVE, 0, NO_JUMP);

    await_if_async(compiler);
    emit(compiler, OP_RETURN, 0);
    land(compiler, carry_on);
}

/** value how → value how, having awaited the value if it is to be returned. */
static void await_if_returning(struct compiler *compiler)
{
    emit(compiler, OP_PICK, 0);
    emit(compiler, OP_NUMBER, 0)->number = BY_RETURNING;
    emit(compiler, OP_BINARY, IDENTICAL);

    int skip = emit_jump(compiler, OP_JUMP_UNLESS, 0, NO_JUMP);

    emit(compiler, OP_BURY, 1);
    await_if_async(compiler);
    emit(compiler, OP_BURY, 1);
    land(compiler, skip);
}

/** `yield*` passes each `next`, `throw` and `return` to the inner iterator. */
static void compile_delegate(struct compiler *compiler, const struct node *node)
{
    compile_expression(compiler, node->left);
    emit(compiler, OP_ITERATE, compiler->code->function->is_async)->text =
        quote_expression(compiler, node->left);
    emit(compiler, OP_UNDEFINED, 0);
    emit(compiler, OP_NUMBER, 0)->number = BY_FINISHING;

    int top = here(compiler);
    int cannot_return = emit_jump(compiler, OP_DELEGATE, 0, NO_JUMP);

    await_if_async(compiler);

    int done = emit_jump(compiler, OP_UNPACK, true, NO_JUMP);

    emit(compiler, OP_DROP_UNDER, 1);
    emit(compiler, OP_YIELD, 0);
    await_if_returning(compiler);
    emit(compiler, OP_JUMP, top);
    land(compiler, done);
    emit(compiler, OP_BURY, 1);

    int carry_on = emit_jump(compiler, OP_RECEIVE, 0, NO_JUMP);

    emit(compiler, OP_RETURN, 0);
    land(compiler, cannot_return);
    await_if_async(compiler);
    emit(compiler, OP_RETURN, 0);
    land(compiler, carry_on);
    emit(compiler, OP_DROP_UNDER, 1);
}

static void compile_leaf(struct compiler *compiler, const struct node *node)
{
    switch (node->kind) {
    case NODE_NUMBER:
        emit(compiler, OP_NUMBER, 0)->number = node->number;
        break;
    case NODE_STRING:
        emit(compiler, OP_STRING, 0)->text = node->text;
        break;
    case NODE_KEYWORD:
        emit(compiler, *node->text == 'n' ? OP_NULL : OP_BOOLEAN,
             *node->text == 't');
        break;
    case NODE_NAME:
        load_name(compiler, node->text);
        break;
    case NODE_PRIVATE:
        load_private_key(compiler, node->text);
        break;
    case NODE_IMPORTED:
        emit(compiler, OP_IMPORT, 0)->text = node->text;
        break;
    case NODE_FUNCTION:
        compile_closure(compiler, node->function);
        break;
    case NODE_EMPTY:
        emit(compiler, OP_HOLE, 0);
        break;
    default:
        give_up(compiler, "this use of super is not supported");
    }
}

static void compile_get(struct compiler *compiler, const struct node *node)
{
    compile_member(compiler, node, false);
}

static void compile_await(struct compiler *compiler, const struct node *node)
{
    compile_expression(compiler, node->left);
    emit(compiler, OP_AWAIT, 0);
}

void compile_expression(struct compiler *compiler, const struct node *node)
{
    static void (*const rules[NODE_EMPTY + 1])(struct compiler *,
                                               const struct node *) = {
        [NODE_TEMPLATE] = compile_template,
        [NODE_ARRAY] = compile_array,
        [NODE_OBJECT] = compile_object,
        [NODE_CLASS] = compile_class,
        [NODE_MEMBER] = compile_get,
        [NODE_CALL] = compile_call,
        [NODE_NEW] = compile_call,
        [NODE_CHAIN] = compile_chain,
        [NODE_UNARY] = compile_unary,
        [NODE_PREFIX] = compile_assignment,
        [NODE_POSTFIX] = compile_assignment,
        [NODE_ASSIGN] = compile_assignment,
        [NODE_BINARY] = compile_binary,
        [NODE_CONDITIONAL] = compile_choice,
        [NODE_AWAIT] = compile_await,
        [NODE_YIELD] = compile_yield,
        [NODE_DELEGATE] = compile_delegate,
    };

    if (node == NULL) {
        emit(compiler, OP_UNDEFINED, 0);
    } else {
        visit(compiler, node,
              rules[node->kind] != NULL ? rules[node->kind] : compile_leaf);
    }
}
