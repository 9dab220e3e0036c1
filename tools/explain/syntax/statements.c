/* Statements. Each rule begins just after its keyword. */
#include "syntax/parser.h"

static struct node *begin_statement(struct parser *parser, enum node_kind kind)
{
    struct node *node = new_node(parser, kind);

    node->at = parser->token[-1].at;
    return node;
}

static struct node *parse_condition(struct parser *parser)
{
    expect(parser, "(");
    struct node *node = parse_expression(parser);
    expect(parser, ")");
    return node;
}

static struct node *parse_pattern(struct parser *parser, enum binding binding)
{
    struct node *pattern =
        sees(parser, "[ {") ? parse_primary(parser) : parse_name(parser);

    declare(parser, pattern, binding);
    return pattern;
}

static bool sees_declaration(const struct parser *parser)
{
    return sees(parser, "var const") ||
           (sees(parser, "let") &&
            (is_name(parser, peek(parser)) || is_token(peek(parser), "[ {")));
}

static struct node *parse_declaration(struct parser *parser)
{
    enum binding binding = sees(parser, "var")   ? BIND_VAR
                           : sees(parser, "let") ? BIND_LET
                                                 : BIND_CONST;
    struct node *node =
        new_node(parser, binding == BIND_VAR ? NODE_VAR : NODE_LET);
    struct node **end = &node->items;

    advance(parser);
    do {
        struct node *item = parse_pattern(parser, binding);

        if (accept_token(parser, "=")) {
            item = new_assignment(parser, item, parse_assignment(parser));
        } else if ((binding == BIND_CONST || item->kind != NODE_NAME) &&
                   !(parser->in_ends_expression && sees(parser, "in of"))) {
            unexpected(parser);
        }
        end = append_node(end, item);
    } while (accept_token(parser, ","));
    return node;
}

/** The body of an `if` or a loop, where a declaration would need braces. */
static struct node *parse_branch(struct parser *parser)
{
    struct node *node = parse_statement(parser);

    if (node->kind == NODE_LET || node->kind == NODE_HOISTED) {
        reject(parser, node->at, "a declaration here needs braces around it");
    }
    return node;
}

static struct node *parse_if(struct parser *parser)
{
    struct node *node = begin_statement(parser, NODE_IF);

    node->test = parse_condition(parser);
    node->left = parse_branch(parser);
    node->right = accept_token(parser, "else") ? parse_branch(parser) : NULL;
    return node;
}

static struct node *parse_while(struct parser *parser)
{
    struct node *node = begin_statement(parser, NODE_FOR);

    node->block = open_block(parser);
    node->test = parse_condition(parser);
    node->body = parse_branch(parser);
    close_block(parser);
    return node;
}

static struct node *parse_do(struct parser *parser)
{
    struct node *node = begin_statement(parser, NODE_DO);

    node->body = parse_branch(parser);
    expect(parser, "while");
    node->test = parse_condition(parser);
    accept_token(parser, ";");
    return node;
}

static struct node *parse_for_start(struct parser *parser)
{
    struct node *node = NULL;

    parser->in_ends_expression = true;
    if (sees_declaration(parser)) {
        node = parse_declaration(parser);
    } else if (!sees(parser, ";")) {
        node = wrap(parser, NODE_EXPRESSION, parse_expression(parser));
    }
    parser->in_ends_expression = false;
    return node;
}

static struct node *parse_for(struct parser *parser)
{
    struct node *node = begin_statement(parser, NODE_FOR);
    bool awaits =
        parser->block->function->is_async && accept_token(parser, "await");

    node->block = open_block(parser);
    expect(parser, "(");
    node->left = parse_for_start(parser);
    if (sees(parser, awaits ? "of" : "of in")) {
        node->kind = NODE_FOR_EACH;
        node->text = awaits ? "await" : parser->token->text;
        advance(parser);
        node->right = parse_expression(parser);
    } else {
        expect(parser, awaits ? "of" : ";");
        node->test = sees(parser, ";") ? NULL : parse_expression(parser);
        expect(parser, ";");
        node->right = sees(parser, ")") ? NULL : parse_expression(parser);
    }
    expect(parser, ")");
    node->body = parse_branch(parser);
    close_block(parser);
    return node;
}

static struct node *parse_case(struct parser *parser)
{
    struct node *node = new_node(parser, NODE_CASE);

    if (!accept_token(parser, "default")) {
        expect(parser, "case");
        node->test = parse_expression(parser);
    }
    expect(parser, ":");
    return node;
}

static struct node *parse_switch(struct parser *parser)
{
    struct node *node = begin_statement(parser, NODE_SWITCH);
    struct node **end = &node->items;

    node->test = parse_condition(parser);
    node->block = open_block(parser);
    expect(parser, "{");
    while (!accept_token(parser, "}")) {
        bool is_case = node->items == NULL || sees(parser, "case default");

        end = append_node(end, is_case ? parse_case(parser)
                                       : parse_statement(parser));
    }
    close_block(parser);
    return node;
}

static struct node *parse_jump(struct parser *parser)
{
    bool is_break = is_token(parser->token - 1, "break");
    struct node *node =
        begin_statement(parser, is_break ? NODE_BREAK : NODE_CONTINUE);

    if (is_name(parser, parser->token) && !parser->token->starts_line) {
        node->text = advance(parser)->text;
    }
    end_statement(parser);
    return node;
}

static struct node *parse_return(struct parser *parser)
{
    struct node *node = begin_statement(parser, NODE_RETURN);

    if (parser->is_module && parser->block->function->block->parent == NULL) {
        reject(parser, node->at, "syntax error: return outside a function");
    }
    if (!sees(parser, "; }") && !parser->token->starts_line &&
        parser->token->kind != TOKEN_END) {
        node->left = parse_expression(parser);
    }
    end_statement(parser);
    return node;
}

static struct node *parse_throw(struct parser *parser)
{
    struct node *node = begin_statement(parser, NODE_THROW);

    node->left = parse_expression(parser);
    end_statement(parser);
    return node;
}

static struct node *parse_catch(struct parser *parser, struct node *body)
{
    struct node *node = begin_statement(parser, NODE_CATCH);

    node->body = body;
    node->block = open_block(parser);
    if (accept_token(parser, "(")) {
        node->left = parse_pattern(parser, BIND_LET);
        expect(parser, ")");
    }
    node->right = parse_block(parser);
    close_block(parser);
    return node;
}

/** With both clauses, it is a try-catch inside a try-finally. */
static struct node *parse_try(struct parser *parser)
{
    struct node *body = parse_block(parser);

    if (accept_token(parser, "catch")) {
        body = parse_catch(parser, body);
        if (!sees(parser, "finally")) {
            return body;
        }
    }
    expect(parser, "finally");
    struct node *node = begin_statement(parser, NODE_FINALLY);

    node->body = body;
    node->right = parse_block(parser);
    return node;
}

static struct node *parse_empty(struct parser *parser)
{
    return begin_statement(parser, NODE_EMPTY);
}

static struct node *parse_with(struct parser *parser)
{
    reject(parser, parser->token[-1].at, "the with statement is not supported");
}

/** Declares a function or class under the name that it was given. */
static struct node *parse_definition(struct parser *parser)
{
    struct node *name = new_node(parser, NODE_NAME);

    if (sees_function(parser)) {
        struct node *node = new_node(parser, NODE_HOISTED);

        node->left = parse_function(parser, false);
        node->text = name->text = node->left->function->name;
        declare_function(parser, name);
        return node;
    }
    struct node *node = new_node(parser, NODE_LET);
    struct node *class = parse_class(parser);

    if (class->text == NULL) {
        reject(parser, class->at, "syntax error: this class needs a name");
    }
    name->text = class->text;
    declare(parser, name, BIND_LET);
    node->items = new_assignment(parser, name, class);
    return node;
}

static struct node *parse_label(struct parser *parser)
{
    struct node *node = parse_name(parser);

    expect(parser, ":");
    node->kind = NODE_LABEL;
    node->body = parse_branch(parser);
    return node;
}

static const struct {
    const char *keywords;
    struct node *(*rule)(struct parser *parser);
} statement_rules[] = {
    {"if", parse_if},         {"while", parse_while},
    {"do", parse_do},         {"for", parse_for},
    {"switch", parse_switch}, {"break continue", parse_jump},
    {"return", parse_return}, {"throw", parse_throw},
    {"try", parse_try},       {"; debugger", parse_empty},
    {"with", parse_with},     {"export", parse_export},
};

static struct node *statement_rule(struct parser *parser)
{
    for (size_t i = 0; i < COUNT_OF(statement_rules); i++) {
        if (accept_token(parser, statement_rules[i].keywords)) {
            return statement_rules[i].rule(parser);
        }
    }
    if (!is_token(peek(parser), "( .") && accept_token(parser, "import")) {
        return parse_import(parser);
    }
    if (sees(parser, "{")) {
        return parse_block(parser);
    }
    if (sees_function(parser) || sees(parser, "class")) {
        return parse_definition(parser);
    }
    if (is_name(parser, parser->token) && is_token(peek(parser), ":")) {
        return parse_label(parser);
    }
    struct node *node =
        sees_declaration(parser)
            ? parse_declaration(parser)
            : wrap(parser, NODE_EXPRESSION, parse_expression(parser));

    end_statement(parser);
    return node;
}

struct node *parse_statement(struct parser *parser)
{
    return descend(parser, statement_rule);
}

/** Parses statements as far as a closing brace or the end. */
static struct node *parse_statements(struct parser *parser)
{
    struct node *first = NULL;
    struct node **end = &first;

    while (!sees(parser, "}") && parser->token->kind != TOKEN_END) {
        end = append_node(end, parse_statement(parser));
    }
    return first;
}

struct node *parse_block(struct parser *parser)
{
    struct node *node = new_node(parser, NODE_BLOCK);

    expect(parser, "{");
    node->block = open_block(parser);
    node->items = parse_statements(parser);
    close_block(parser);
    expect(parser, "}");
    return node;
}

void parse_body(struct parser *parser, struct function *function)
{
    if (parser->token->kind == TOKEN_STRING &&
        same_text(parser->token->text, "use strict")) {
        function->is_strict = true;
    }
    function->body = parse_statements(parser);
}
