/* `import` is a hoisted `const {a: b} = namespace`. Nobody reads an export. */
#include "syntax/parser.h"

static void require_module_top(struct parser *parser)
{
    if (!parser->is_module || parser->block->parent != NULL) {
        parser->token--;
        unexpected(parser);
    }
}

/** Parses the local name under which `exported` is imported. */
static struct node *parse_import_of(struct parser *parser, const char *exported)
{
    struct node *key = new_node(parser, NODE_STRING);
    struct node *property = wrap(parser, NODE_PROPERTY, key);

    key->text = exported;
    property->right = parse_name(parser);
    declare(parser, property, BIND_CONST);
    return property;
}

static void parse_named_imports(struct parser *parser, struct node **end)
{
    while (!accept_token(parser, "}")) {
        const char *exported = parser->token->text;

        if (is_token(peek(parser), "as")) {
            parser->token += 2;
        }
        end = append_node(end, parse_import_of(parser, exported));
        if (!sees(parser, "}")) {
            expect(parser, ",");
        }
    }
}

static struct node *parse_import_clause(struct parser *parser)
{
    struct node *pattern = new_node(parser, NODE_OBJECT);
    struct node **end = &pattern->items;

    if (parser->token->kind == TOKEN_STRING) {
        return pattern;
    }
    if (!sees(parser, "{ *")) {
        end = append_node(end, parse_import_of(parser, "default"));
        accept_token(parser, ",");
    }
    if (accept_token(parser, "{")) {
        parse_named_imports(parser, end);
    } else if (accept_token(parser, "*")) {
        expect(parser, "as");
        append_node(end, parse_import_of(parser, "*"));
    }
    expect(parser, "from");
    return pattern;
}

struct node *parse_import(struct parser *parser)
{
    require_module_top(parser);

    struct node *node = new_node(parser, NODE_IMPORT);
    struct node *pattern = parse_import_clause(parser);
    struct node *module = new_node(parser, NODE_IMPORTED);

    if (parser->token->kind != TOKEN_STRING) {
        unexpected(parser);
    }
    module->text = advance(parser)->text;
    node->items = new_assignment(parser, pattern, module);
    end_statement(parser);
    return node;
}

struct node *parse_export(struct parser *parser)
{
    require_module_top(parser);

    struct node *nothing = new_node(parser, NODE_EMPTY);

    if (sees(parser, "{")) {
        parser->token += parser->token->span;
        expect(parser, "}");
    } else if (!sees(parser, "*")) {
        accept_token(parser, "default");
        return parse_statement(parser);
    }
    if (sees(parser, "* from")) {
        reject(parser, nothing->at, "export ... from is not supported");
    }
    end_statement(parser);
    return nothing;
}
