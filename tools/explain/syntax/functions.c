/* Functions, and the objects and classes that hold methods. */
#include "syntax/parser.h"

void suggest_name(struct node *value, const struct node *name)
{
    bool is_known = name->kind == NODE_NAME || name->kind == NODE_STRING ||
                    name->kind == NODE_PRIVATE;

    if (is_known && value->function != NULL && *value->function->name == '\0') {
        value->function->name = name->text;
    }
}

static void declare_parameters(struct parser *parser, struct function *function)
{
    for (struct node *item = function->parameters; item; item = item->next) {
        declare(parser, item, BIND_PARAMETER);
    }
}

static void parse_braced_body(struct parser *parser, struct function *function)
{
    bool outer = parser->in_ends_expression;

    parser->in_ends_expression = false;
    expect(parser, "{");
    parse_body(parser, function);
    expect(parser, "}");
    parser->in_ends_expression = outer;
}

static void parse_parameters_and_body(struct parser *parser,
                                      struct function *function)
{
    expect(parser, "(");
    function->parameters = parse_elements(parser, ")");
    declare_parameters(parser, function);
    parse_braced_body(parser, function);
}

static struct node *close_function(struct parser *parser,
                                   struct function *function)
{
    struct node *node = new_node(parser, NODE_FUNCTION);

    function->source_end = parser->token[-1].end;
    node->function = function;
    close_block(parser);
    return node;
}

static bool sees_async(const struct parser *parser)
{
    return sees(parser, "async") && !peek(parser)->starts_line;
}

bool sees_function(const struct parser *parser)
{
    return is_token(parser->token + sees_async(parser), "function");
}

struct node *parse_function(struct parser *parser, bool is_expression)
{
    struct function *function = open_function(parser, FORM_PLAIN);

    function->is_async = accept_token(parser, "async");
    expect(parser, "function");
    function->is_generator = accept_token(parser, "*");
    if (!is_expression || !sees(parser, "(")) {
        function->name = parse_name(parser)->text;
    }
    parse_parameters_and_body(parser, function);
    if (is_expression && *function->name != '\0') {
        add_variable(parser, function->block, function->name, BIND_OWN_NAME);
    }
    return close_function(parser, function);
}

static bool begins_arrow(const struct token *token)
{
    return (token->kind == TOKEN_WORD || is_token(token, "(")) &&
           is_token(token + token->span + 1, "=>");
}

bool sees_arrow(const struct parser *parser)
{
    return begins_arrow(parser->token) ||
           (sees_async(parser) && begins_arrow(peek(parser)));
}

struct node *parse_arrow(struct parser *parser)
{
    struct function *function = open_function(parser, FORM_ARROW);

    function->is_async =
        !begins_arrow(parser->token) && accept_token(parser, "async");
    function->parameters = accept_token(parser, "(")
                               ? parse_elements(parser, ")")
                               : parse_name(parser);
    declare_parameters(parser, function);
    expect(parser, "=>");
    if (sees(parser, "{")) {
        parse_braced_body(parser, function);
    } else {
        function->body = wrap(parser, NODE_RETURN, parse_assignment(parser));
    }
    return close_function(parser, function);
}

/** Takes a word such as `get`, unless it is itself the member's name. */
static bool accept_modifier(struct parser *parser, const char *word)
{
    return !is_token(peek(parser), "( : , } = ;") && accept_token(parser, word);
}

/** Parses the key of a property. A computed one is wrapped in NODE_CHAIN. */
static struct node *parse_key(struct parser *parser)
{
    enum token_kind kind = parser->token->kind;

    if (accept_token(parser, "[")) {
        struct node *key = wrap(parser, NODE_CHAIN, parse_assignment(parser));

        expect(parser, "]");
        return key;
    }
    return kind == TOKEN_NUMBER || kind == TOKEN_STRING
               ? parse_primary(parser)
               : parse_member_name(parser);
}

static bool is_named(const struct node *property, const char *name)
{
    return property->left->kind == NODE_STRING &&
           same_text(property->left->text, name);
}

/** Parses a whole method, or else only the key of some other member. */
static struct node *parse_member(struct parser *parser,
                                 enum function_form constructor_form)
{
    struct node *node = new_node(parser, NODE_PROPERTY);
    const struct token *first = parser->token;
    bool is_async = accept_modifier(parser, "async");
    bool is_generator = accept_token(parser, "*");

    if (parser->token == first && accept_modifier(parser, "get set")) {
        node->text = first->text;
    }
    bool is_method = parser->token != first;

    node->left = parse_key(parser);
    if (is_method || sees(parser, "(")) {
        struct function *function = open_function(
            parser,
            is_named(node, "constructor") ? constructor_form : FORM_METHOD);

        function->source = first->start;
        function->is_async = is_async;
        function->is_generator = is_generator;
        parse_parameters_and_body(parser, function);
        node->right = close_function(parser, function);
    }
    return node;
}

/** `{name}` or, in a pattern, `{name = fallback}`. */
static struct node *parse_shorthand(struct parser *parser)
{
    parser->token--;
    struct node *name = parse_name(parser);

    if (accept_token(parser, "=")) {
        return new_assignment(parser, name, parse_assignment(parser));
    }
    return name;
}

static struct node *parse_property(struct parser *parser)
{
    if (accept_token(parser, "...")) {
        return wrap(parser, NODE_SPREAD, parse_assignment(parser));
    }
    struct node *node = parse_member(parser, FORM_METHOD);

    if (node->right == NULL) {
        node->is_shorthand = !accept_token(parser, ":");
        node->right = node->is_shorthand ? parse_shorthand(parser)
                                         : parse_assignment(parser);
    }
    suggest_name(node->right, node->left);
    return node;
}

struct node *parse_object(struct parser *parser)
{
    struct node *node = new_node(parser, NODE_OBJECT);
    struct node **end = &node->items;

    expect(parser, "{");
    while (!accept_token(parser, "}")) {
        end = append_node(end, descend(parser, parse_property));
        if (!sees(parser, "}")) {
            expect(parser, ",");
        }
    }
    return node;
}

/* A class, and the ends of the three lists that its members join. */
struct class_parts {
    struct node *node;
    struct node **methods;
    struct node **fields;
    struct node **static_fields;
};

/** A field's value belongs to the made-up method that will set it. */
static struct node *parse_field(struct parser *parser, struct node *field,
                                const struct node *setter)
{
    if (field->left->kind == NODE_CHAIN) {
        reject(parser, field->at, "a computed field name is not supported");
    }
    field->kind = NODE_FIELD;
    if (accept_token(parser, "=")) {
        parser->block = setter->function->block;
        field->right = parse_assignment(parser);
        close_block(parser);
        suggest_name(field->right, field->left);
    }
    end_statement(parser);
    return field;
}

static void parse_class_member(struct parser *parser, struct class_parts *parts)
{
    struct node *class = parts->node;
    bool is_static = accept_modifier(parser, "static");

    if (is_static && sees(parser, "{")) {
        parser->block = class->body->function->block;
        parts->static_fields =
            append_node(parts->static_fields, parse_block(parser));
        close_block(parser);
        return;
    }
    struct node *member =
        parse_member(parser, is_static ? FORM_METHOD : class->function->form);

    if (member->left->kind == NODE_PRIVATE) {
        add_variable(parser, class->block, member->left->text, BIND_CONST);
    }
    if (member->right == NULL) {
        struct node ***end = is_static ? &parts->static_fields : &parts->fields;
        struct node *setter = is_static ? class->body : class->right;

        *end = append_node(*end, parse_field(parser, member, setter));
    } else if (member->right->function->form == FORM_METHOD) {
        member->is_static = is_static;
        suggest_name(member->right, member->left);
        parts->methods = append_node(parts->methods, member);
    } else if (member->right->function->is_async ||
               member->right->function->is_generator || member->text != NULL) {
        reject(parser, member->at, "syntax error: a constructor must be plain");
    } else {
        class->function = member->right->function;
    }
}

static struct node *empty_function(struct parser *parser,
                                   enum function_form form)
{
    return close_function(parser, open_function(parser, form));
}

static void parse_class_body(struct parser *parser, struct node *class)
{
    enum function_form form = class->left ? FORM_DERIVED : FORM_CONSTRUCTOR;

    class->function = empty_function(parser, form)->function;
    class->function->forwards_arguments = form == FORM_DERIVED;
    class->right = empty_function(parser, FORM_METHOD);
    class->body = empty_function(parser, FORM_METHOD);

    struct class_parts parts = {class, &class->items,
                                &class->right->function->body,
                                &class->body->function->body};

    expect(parser, "{");
    while (!accept_token(parser, "}")) {
        if (!accept_token(parser, ";")) {
            parse_class_member(parser, &parts);
        }
    }
}

struct node *parse_class(struct parser *parser)
{
    struct node *class = new_node(parser, NODE_CLASS);
    struct function *outer = parser->block->function;
    bool was_strict = outer->is_strict;
    const char *source = advance(parser)->start;

    class->block = open_block(parser);
    if (!sees(parser, "{ extends")) {
        class->text = parse_name(parser)->text;
        add_variable(parser, class->block, class->text, BIND_CONST);
    }
    if (accept_token(parser, "extends")) {
        class->left = parse_chain(parser);
    }
    outer->is_strict = true; /* For the methods to inherit. */
    parse_class_body(parser, class);
    outer->is_strict = was_strict;
    class->function->name = class->text != NULL ? class->text : "";
    class->function->source = source;
    class->function->source_end = parser->token[-1].end;
    close_block(parser);
    return class;
}
