/* Expressions, from the tightest binding to the loosest. */
#include "syntax/parser.h"

/* Each row binds tighter than the one before. */
static const char *const binary_operators[] = {"?? ||",
                                               "&&",
                                               "|",
                                               "^",
                                               "&",
                                               "== != === !==",
                                               "< > <= >= instanceof in",
                                               "<< >> >>>",
                                               "+ -",
                                               "* / %",
                                               "**"};

/** Inside any brackets, `in` is an operator again. */
static struct node *parse_enclosed(struct parser *parser,
                                   struct node *(*rule)(struct parser *parser))
{
    bool outer = parser->in_ends_expression;

    parser->in_ends_expression = false;
    struct node *node = rule(parser);
    parser->in_ends_expression = outer;
    return node;
}

static struct node *parse_element(struct parser *parser)
{
    if (accept_token(parser, "...")) {
        return wrap(parser, NODE_SPREAD, parse_assignment(parser));
    }
    return parse_assignment(parser);
}

struct node *parse_elements(struct parser *parser, const char *closer)
{
    struct node *first = NULL;
    struct node **end = &first;

    while (!accept_token(parser, closer)) {
        bool is_hole = *closer == ']' && sees(parser, ",");

        end = append_node(end, is_hole ? new_node(parser, NODE_EMPTY)
                                       : parse_enclosed(parser, parse_element));
        if (!sees(parser, closer)) {
            expect(parser, ",");
        }
    }
    return first;
}

static struct node *take_token(struct parser *parser, enum node_kind kind)
{
    struct node *node = new_node(parser, kind);

    node->number = parser->token->number;
    node->text = advance(parser)->text;
    return node;
}

static struct node *parse_template(struct parser *parser)
{
    struct node *node = new_node(parser, NODE_TEMPLATE);
    struct node **end = &node->items;

    while (parser->token->substitutes) {
        end = append_node(end, take_token(parser, NODE_STRING));
        end = append_node(end, parse_enclosed(parser, parse_expression));
        if (parser->token->kind != TOKEN_TEMPLATE_AFTER) {
            unexpected(parser);
        }
    }
    append_node(end, take_token(parser, NODE_STRING));
    return node;
}

static struct node *parse_super(struct parser *parser)
{
    enum function_form form = owner_of_this(parser)->form;

    if (is_token(peek(parser), "(")
            ? form != FORM_DERIVED
            : form == FORM_PLAIN || !is_token(peek(parser), ". [")) {
        unexpected(parser);
    }
    return take_token(parser, NODE_SUPER);
}

static struct node *parse_import_meta(struct parser *parser)
{
    struct node *node = take_token(parser, NODE_NAME);

    if (sees(parser, "(")) {
        reject(parser, node->at, "dynamic import() is not supported");
    }
    if (!parser->is_module) {
        unexpected(parser);
    }
    expect(parser, ".");
    expect(parser, "meta");
    node->text = "import.meta";
    return node;
}

static struct node *parse_links(struct parser *parser, struct node *node,
                                bool with_calls);

static struct node *parse_new(struct parser *parser)
{
    struct node *node = take_token(parser, NODE_NEW);

    if (accept_token(parser, ".")) {
        expect(parser, "target");
        node->kind = NODE_NAME;
        node->text = "new.target";
        return node;
    }
    node->left = parse_links(parser, descend(parser, parse_primary), false);
    if (accept_token(parser, "(")) {
        node->items = parse_elements(parser, ")");
    }
    return node;
}

static struct node *parse_word(struct parser *parser)
{
    if (sees_function(parser)) {
        return parse_function(parser, true);
    }
    if (sees(parser, "class")) {
        return descend(parser, parse_class);
    }
    if (sees(parser, "new")) {
        return parse_new(parser);
    }
    if (sees(parser, "super")) {
        return parse_super(parser);
    }
    if (sees(parser, "import")) {
        return parse_import_meta(parser);
    }
    if (sees(parser, "true false null")) {
        return take_token(parser, NODE_KEYWORD);
    }
    if (sees(parser, "this")) {
        owner_of_this(parser)->uses_this = true;
        return take_token(parser, NODE_NAME);
    }
    if (sees(parser, "arguments")) {
        struct function *owner = owner_of_this(parser);

        if (owner->block->parent == NULL) {
            reject(parser, parser->token->at,
                   "'arguments' outside a function is not supported");
        }
        owner->uses_arguments = true;
        add_variable(parser, owner->block, "arguments", BIND_VAR);
    }
    return parse_name(parser);
}

static struct node *parse_bracketed(struct parser *parser)
{
    struct node *node = new_node(parser, NODE_ARRAY);

    if (sees(parser, "/ /=")) {
        reject(parser, node->at, "a regular expression is not supported");
    }
    if (sees(parser, "{")) {
        return parse_enclosed(parser, parse_object);
    }
    if (accept_token(parser, "[")) {
        node->items = parse_elements(parser, "]");
        return node;
    }
    expect(parser, "(");
    node = parse_enclosed(parser, parse_expression);
    expect(parser, ")");
    return node;
}

struct node *parse_primary(struct parser *parser)
{
    switch (parser->token->kind) {
    case TOKEN_NUMBER:
        return take_token(parser, NODE_NUMBER);
    case TOKEN_STRING:
        return take_token(parser, NODE_STRING);
    case TOKEN_TEMPLATE:
        return parse_template(parser);
    case TOKEN_WORD:
        return parse_word(parser);
    case TOKEN_PRIVATE:
        reject(parser, parser->token->at, "'%s in' is not supported",
               parser->token->text);
    default:
        return parse_bracketed(parser);
    }
}

struct node *parse_member_name(struct parser *parser)
{
    enum token_kind kind = parser->token->kind;

    if (kind != TOKEN_WORD && kind != TOKEN_PRIVATE) {
        unexpected(parser);
    }
    return take_token(parser, kind == TOKEN_WORD ? NODE_STRING : NODE_PRIVATE);
}

/** A call is placed at its method's name: `.then` is often on a new line. */
static struct node *parse_link(struct parser *parser, struct node *left)
{
    struct node *node = wrap(parser, NODE_MEMBER, left);

    node->is_optional = accept_token(parser, "?.");
    if (accept_token(parser, "(")) {
        node->kind = NODE_CALL;
        node->items = parse_elements(parser, ")");
        return node;
    }
    if (accept_token(parser, "[")) {
        node->right = parse_enclosed(parser, parse_expression);
        expect(parser, "]");
    } else {
        if (!node->is_optional) {
            expect(parser, ".");
        }
        node->right = parse_member_name(parser);
    }
    node->at = node->right->at;
    return node;
}

static struct node *parse_links(struct parser *parser, struct node *node,
                                bool with_calls)
{
    bool is_optional = false;

    while (sees(parser, with_calls ? ". [ ( ?." : ". [")) {
        node = parse_link(parser, node);
        is_optional |= node->is_optional;
    }
    if (parser->token->kind == TOKEN_TEMPLATE) {
        reject(parser, parser->token->at, "a tagged template is not supported");
    }
    return is_optional ? wrap(parser, NODE_CHAIN, node) : node;
}

struct node *parse_chain(struct parser *parser)
{
    return parse_links(parser, parse_primary(parser), true);
}

static struct node *parse_unary(struct parser *parser)
{
    struct node *node;

    if (sees(parser, "! - + ~ typeof void delete")) {
        node = take_token(parser, NODE_UNARY);
    } else if (sees(parser, "++ --")) {
        node = take_token(parser, NODE_PREFIX);
        node->text++;
    } else if (sees(parser, "await") && parser->block->function->is_async) {
        node = take_token(parser, NODE_AWAIT);
    } else if (sees(parser, "await") && peek(parser)->kind == TOKEN_WORD &&
               !peek(parser)->starts_line) {
        reject(parser, parser->token->at,
               "syntax error: await is only valid in an async function or at "
               "the top of a module");
    } else {
        node = parse_chain(parser);
        if (sees(parser, "++ --") && !parser->token->starts_line) {
            node = wrap(parser, NODE_POSTFIX, node);
            node->text = advance(parser)->text + 1;
        }
        return node;
    }
    node->left = descend(parser, parse_unary);
    if (node->kind != NODE_PREFIX && sees(parser, "**")) {
        unexpected(parser); /* It could be read in two ways. */
    }
    return node;
}

/** Returns the next token's row among the binary operators, or -1. */
static int precedence(const struct parser *parser)
{
    if (parser->in_ends_expression && sees(parser, "in")) {
        return -1;
    }
    int row = (int)COUNT_OF(binary_operators) - 1;

    while (row >= 0 && !sees(parser, binary_operators[row])) {
        row--;
    }
    return row;
}

static struct node *parse_binary(struct parser *parser, int lowest);

static struct node *parse_power(struct parser *parser)
{
    return parse_binary(parser, (int)COUNT_OF(binary_operators) - 1);
}

static struct node *parse_binary(struct parser *parser, int lowest)
{
    struct node *left = parse_unary(parser);

    for (int row; (row = precedence(parser)) >= lowest;) {
        struct node *node = take_token(parser, NODE_BINARY);

        node->left = left;
        node->right = same_text(node->text, "**")
                          ? descend(parser, parse_power)
                          : parse_binary(parser, row + 1);
        left = node;
    }
    return left;
}

static struct node *parse_conditional(struct parser *parser)
{
    struct node *test = parse_binary(parser, 0);

    if (!sees(parser, "?")) {
        return test;
    }
    struct node *node = take_token(parser, NODE_CONDITIONAL);

    node->test = test;
    node->left = parse_enclosed(parser, parse_assignment);
    expect(parser, ":");
    node->right = parse_assignment(parser);
    return node;
}

static struct node *parse_yield(struct parser *parser)
{
    struct node *node = take_token(parser, NODE_YIELD);

    if (parser->token->starts_line || sees(parser, ") ] } , ; :") ||
        parser->token->kind == TOKEN_TEMPLATE_AFTER) {
        return node;
    }
    node->kind = accept_token(parser, "*") ? NODE_DELEGATE : NODE_YIELD;
    node->left = parse_assignment(parser);
    return node;
}

static struct node *assignment_rule(struct parser *parser)
{
    if (sees_arrow(parser)) {
        return parse_arrow(parser);
    }
    if (sees(parser, "yield") && parser->block->function->is_generator) {
        return parse_yield(parser);
    }
    struct node *left = parse_conditional(parser);

    if (accept_token(parser, "=")) {
        return new_assignment(parser, left, parse_assignment(parser));
    }
    if (!sees(parser,
              "+= -= *= /= %= **= <<= >>= >>>= &= |= ^= &&= ||= ?\?=")) {
        return left;
    }
    const char *mark = advance(parser)->text;
    struct node *node = new_assignment(parser, left, parse_assignment(parser));

    node->text = arena_copy(parser->arena, mark, strlen(mark) - 1);
    return node;
}

struct node *parse_assignment(struct parser *parser)
{
    return descend(parser, assignment_rule);
}

struct node *parse_expression(struct parser *parser)
{
    struct node *node = parse_assignment(parser);

    while (accept_token(parser, ",")) {
        node = wrap(parser, NODE_BINARY, node);
        node->text = ",";
        node->right = parse_assignment(parser);
    }
    return node;
}
