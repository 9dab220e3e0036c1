/* The parser's footing: tokens, nodes, blocks and declarations. */
#include "syntax/parser.h"

static const char reserved_words[] =
    "break case catch class const continue debugger default delete do else "
    "enum export extends false finally for function if import in instanceof "
    "new null return super switch this throw true try typeof var void while "
    "with";

void reject(struct parser *parser, struct position at, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    parser->refusal->message = arena_vprintf(parser->arena, format, arguments);
    va_end(arguments);
    parser->refusal->at = at;
    longjmp(parser->escape, 1);
}

/** Whether a token that JavaScript cannot have here is where a type begins. */
static bool is_typescript(const struct token *token, const struct token *first)
{
    const struct token *next = token + 1;
    bool is_type =
        is_token(next, "string number boolean any unknown void never "
                       "object readonly typeof keyof ( [ {") ||
        (next->kind == TOKEN_WORD && *next->text >= 'A' && *next->text <= 'Z');

    if (is_token(token, "enum interface implements satisfies as type") ||
        (is_token(token, ": <") && is_type)) {
        return !is_token(token, "as type") || next->kind == TOKEN_WORD;
    }
    if (token == first) {
        return false;
    }
    return (token->kind == TOKEN_WORD &&
            is_token(token - 1, "type interface declare abstract namespace "
                                "private protected public readonly")) ||
           (is_token(token, "!") && is_token(next, ". ) ; [ :")) ||
           (is_token(token, ":") && is_token(token - 1, "?")) ||
           (is_token(token, "?") && is_token(next, ":")) ||
           (is_token(token, ">") && is_token(token - 1, "void")) ||
           (is_token(token, ")") && is_token(token - 1, "(") &&
            token - 1 > first && is_token(token - 2, "> >>"));
}

void unexpected(struct parser *parser)
{
    const struct token *token = parser->token;

    if (token->kind == TOKEN_ERROR) {
        reject(parser, token->at, "%s", token->text);
    }
    if (token->kind == TOKEN_END) {
        reject(parser, token->at, "syntax error: unexpected end of file");
    }
    if (is_typescript(token, parser->first)) {
        reject(
            parser, token->at,
            "TypeScript is not supported, and this seems to be part of a type");
    }
    reject(parser, token->at, "syntax error: unexpected %s'%.*s'",
           token->kind >= TOKEN_STRING ? "string " : "",
           (int)(skip_units(token->text, 30) - token->text), token->text);
}

bool is_token(const struct token *token, const char *choices)
{
    return (token->kind == TOKEN_WORD || token->kind == TOKEN_PUNCTUATION) &&
           is_among(token->text, choices);
}

bool sees(const struct parser *parser, const char *choices)
{
    return is_token(parser->token, choices);
}

const struct token *peek(const struct parser *parser)
{
    return parser->token + (parser->token->kind > TOKEN_ERROR);
}

const struct token *advance(struct parser *parser)
{
    if (parser->token->kind <= TOKEN_ERROR) {
        unexpected(parser);
    }
    return parser->token++;
}

bool accept_token(struct parser *parser, const char *choices)
{
    bool found = sees(parser, choices);

    parser->token += found;
    return found;
}

void expect(struct parser *parser, const char *text)
{
    if (!accept_token(parser, text)) {
        unexpected(parser);
    }
}

void end_statement(struct parser *parser)
{
    const struct token *token = parser->token;

    if (accept_token(parser, ";") || sees(parser, "}") || token->starts_line ||
        token->kind == TOKEN_END) {
        return;
    }
    if (is_token(token - 1, "using")) {
        reject(parser, token[-1].at, "a using declaration is not supported");
    }
    unexpected(parser);
}

bool is_name(const struct parser *parser, const struct token *token)
{
    const struct function *function = parser->block->function;

    return token->kind == TOKEN_WORD && !is_token(token, reserved_words) &&
           !(function->is_async && is_token(token, "await")) &&
           !(function->is_generator && is_token(token, "yield"));
}

struct node *parse_name(struct parser *parser)
{
    struct node *node = new_node(parser, NODE_NAME);

    if (!is_name(parser, parser->token)) {
        unexpected(parser);
    }
    node->text = advance(parser)->text;
    return node;
}

struct node *descend(struct parser *parser,
                     struct node *(*rule)(struct parser *parser))
{
    if (++parser->depth > MAX_NESTING) {
        reject(parser, parser->token->at,
               "the nesting is deeper than the limit of %d", MAX_NESTING);
    }
    struct node *node = rule(parser);

    parser->depth--;
    return node;
}

struct node *new_node(struct parser *parser, enum node_kind kind)
{
    struct node *node = arena_new(parser->arena, sizeof *node);

    node->kind = kind;
    node->at = parser->token->at;
    return node;
}

struct node *wrap(struct parser *parser, enum node_kind kind, struct node *left)
{
    struct node *node = new_node(parser, kind);

    node->at = left->at;
    node->left = left;
    return node;
}

struct node *new_assignment(struct parser *parser, struct node *target,
                            struct node *value)
{
    struct node *node = wrap(parser, NODE_ASSIGN, target);

    node->right = value;
    if (target->kind == NODE_NAME) {
        suggest_name(value, target);
    }
    return node;
}

struct node **append_node(struct node **end, struct node *node)
{
    *end = node;
    return &node->next;
}

struct block *open_block(struct parser *parser)
{
    struct block *block = arena_new(parser->arena, sizeof *block);

    block->parent = parser->block;
    block->function = parser->block != NULL ? parser->block->function : NULL;
    parser->block = block;
    return block;
}

void close_block(struct parser *parser)
{
    parser->block = parser->block->parent;
}

int find_variable(const struct block *block, const char *name)
{
    for (size_t i = 0; i < block->count; i++) {
        if (same_text(block->items[i].name, name)) {
            return (int)i;
        }
    }
    return -1;
}

void add_variable(struct parser *parser, struct block *block, const char *name,
                  enum binding binding)
{
    if (block->count >= MAX_VARIABLES) {
        reject(parser, parser->token->at,
               "this block has more names than the limit of %d", MAX_VARIABLES);
    }
    int index = find_variable(block, name);

    if (index < 0) {
        APPEND(parser->arena, block, ((struct variable){name, binding, false}));
    } else if (binding == BIND_VAR) {
        block->items[index].is_redeclared = true;
    }
}

static bool has_lexical(const struct block *block, const char *name)
{
    int index = find_variable(block, name);

    return index >= 0 && block->items[index].binding >= BIND_LET;
}

static void declare_name(struct parser *parser, const struct node *name,
                         enum binding binding)
{
    struct block *block =
        binding == BIND_VAR ? parser->block->function->block : parser->block;

    if (binding >= BIND_LET ? find_variable(block, name->text) >= 0
                            : has_lexical(block, name->text) ||
                                  has_lexical(parser->block, name->text)) {
        reject(parser, name->at, "syntax error: '%s' is already declared",
               name->text);
    }
    add_variable(parser, block, name->text, binding);
}

void declare(struct parser *parser, const struct node *pattern,
             enum binding binding)
{
    if (pattern->kind == NODE_NAME && !same_text(pattern->text, "this")) {
        declare_name(parser, pattern, binding);
    } else if (pattern->kind == NODE_ARRAY || pattern->kind == NODE_OBJECT) {
        for (struct node *item = pattern->items; item; item = item->next) {
            declare(parser, item, binding);
        }
    } else if (pattern->kind == NODE_PROPERTY) {
        declare(parser, pattern->right, binding);
    } else if (pattern->kind == NODE_SPREAD ||
               (pattern->kind == NODE_ASSIGN && pattern->text == NULL)) {
        declare(parser, pattern->left, binding);
    } else if (pattern->kind != NODE_EMPTY) {
        reject(parser, pattern->at, "syntax error: this cannot be declared");
    }
}

void declare_function(struct parser *parser, const struct node *name)
{
    struct function *function = parser->block->function;

    if (parser->block == function->block) {
        declare_name(parser, name, BIND_VAR);
        return;
    }
    declare_name(parser, name, BIND_FUNCTION);
    if (!function->is_strict) {
        add_variable(parser, function->block, name->text, BIND_VAR);
    }
}

struct function *owner_of_this(const struct parser *parser)
{
    struct function *function = parser->block->function;

    while (function->form == FORM_ARROW) {
        function = function->block->parent->function;
    }
    return function;
}

struct function *open_function(struct parser *parser, enum function_form form)
{
    struct function *function = arena_new(parser->arena, sizeof *function);

    function->name = "";
    function->form = form;
    function->is_strict =
        parser->block != NULL && parser->block->function->is_strict;
    function->source = function->source_end = parser->token->start;
    function->block = open_block(parser);
    function->block->function = function;
    if (form != FORM_ARROW) {
        add_variable(parser, function->block, "this", BIND_CONST);
        add_variable(parser, function->block, "new.target", BIND_CONST);
        add_variable(parser, function->block, "(callee)", BIND_CONST);
    }
    return function;
}

/** As in Node, a script is the body of a function; a module's is async. */
static struct function *parse_top(struct parser *parser)
{
    parser->first = parser->token;
    if (setjmp(parser->escape) != 0) {
        return NULL;
    }
    struct function *top = open_function(parser, FORM_PLAIN);

    top->is_async = top->is_strict = parser->is_module;
    parse_body(parser, top);
    if (parser->token->kind != TOKEN_END) {
        unexpected(parser);
    }
    return top;
}

struct function *parse(struct arena *arena, const char *source, bool as_module,
                       struct refusal *refusal)
{
    struct parser parser = {
        .arena = arena,
        .token = tokenize(arena, source, true),
        .is_module = as_module,
        .refusal = refusal,
    };

    return parse_top(&parser);
}

const struct function *parse_own(struct arena *arena, const char *source)
{
    return parse_top(&(struct parser){.arena = arena,
                                      .token = tokenize(arena, source, false),
                                      .refusal = &(struct refusal){0}});
}
