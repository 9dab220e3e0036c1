/** @file
 * What the files of the recursive-descent parser share.
 */
#ifndef EXPLAIN_PARSER_H
#define EXPLAIN_PARSER_H

#include "support/unicode.h"
#include "syntax/lexer.h"
#include "syntax/tree.h"

#include <setjmp.h>

/** A parse in progress. */
struct parser {
    struct arena *arena;       /**< Holds the tree. */
    const struct token *token; /**< The next token. */
    const struct token *first; /**< The first of all. */
    struct block *block;       /**< The innermost block. */
    bool is_module;            /**< Whether `import` is allowed. */
    bool in_ends_expression;   /**< As it does in the head of a `for`. */
    int depth;                 /**< How deep the descent is. */
    struct refusal *refusal;   /**< Where an error goes. */
    jmp_buf escape;            /**< The way out after one. */
};

/** Abandons the parse. */
__attribute__((format(printf, 3, 4))) _Noreturn void
reject(struct parser *parser, struct position at, const char *format, ...);

/** Abandons the parse because of the next token. */
_Noreturn void unexpected(struct parser *parser);

/** Whether a token is one of these keywords or marks, which spaces separate. */
bool is_token(const struct token *token, const char *choices);

/** Whether the next token is one of `choices`. */
bool sees(const struct parser *parser, const char *choices);

/** Returns the token after the next. */
const struct token *peek(const struct parser *parser);

/** Takes the next token. */
const struct token *advance(struct parser *parser);

/** Takes the next token if it is one of `choices`. */
bool accept_token(struct parser *parser, const char *choices);

/** Takes the next token, which must be `text`. */
void expect(struct parser *parser, const char *text);

/** Takes a semicolon, unless this is a place where one may be left out. */
void end_statement(struct parser *parser);

/** Whether a token can name a variable here. */
bool is_name(const struct parser *parser, const struct token *token);

/** Takes the name of a variable. */
struct node *parse_name(struct parser *parser);

/** Calls `rule` one level deeper, within the limit on nesting. */
struct node *descend(struct parser *parser,
                     struct node *(*rule)(struct parser *parser));

/** Returns a new node, placed at the next token. */
struct node *new_node(struct parser *parser, enum node_kind kind);

/** Returns a new node with a left part, placed where that is. */
struct node *wrap(struct parser *parser, enum node_kind kind,
                  struct node *left);

/** Returns the node for `target = value`. */
struct node *new_assignment(struct parser *parser, struct node *target,
                            struct node *value);

/** Puts a node at the end of a list, and returns the new end. */
struct node **append_node(struct node **end, struct node *node);

/** Begins a block. */
struct block *open_block(struct parser *parser);

/** Ends the innermost block. */
void close_block(struct parser *parser);

/** Adds a name to a block, unless it is there. */
void add_variable(struct parser *parser, struct block *block, const char *name,
                  enum binding binding);

/** Declares every name in a pattern. */
void declare(struct parser *parser, const struct node *pattern,
             enum binding binding);

/** Declares a function by its name, which may also be seen outside a block. */
void declare_function(struct parser *parser, const struct node *name);

/** Returns the function that `this` belongs to. */
struct function *owner_of_this(const struct parser *parser);

/** Begins a function and its block. */
struct function *open_function(struct parser *parser, enum function_form form);

/** Gives a nameless function or class the name that it is stored under. */
void suggest_name(struct node *value, const struct node *name);

/** Parses an expression, commas and all. */
struct node *parse_expression(struct parser *parser);

/** Parses an expression as far as a comma. */
struct node *parse_assignment(struct parser *parser);

/** Parses an operand with its members and calls. */
struct node *parse_chain(struct parser *parser);

/** Parses a literal, a name or something in brackets. */
struct node *parse_primary(struct parser *parser);

/** Takes any word, or a private name, as the key of a member. */
struct node *parse_member_name(struct parser *parser);

/** Parses expressions and spreads, up to and including `closer`. */
struct node *parse_elements(struct parser *parser, const char *closer);

/** Whether a function with the keyword `function` comes next. */
bool sees_function(const struct parser *parser);

/** Parses such a function. An expression may call itself by its name. */
struct node *parse_function(struct parser *parser, bool is_expression);

/** Whether an arrow function comes next. */
bool sees_arrow(const struct parser *parser);

/** Parses an arrow function. */
struct node *parse_arrow(struct parser *parser);

/** Parses an object literal or pattern. */
struct node *parse_object(struct parser *parser);

/** Parses a class. */
struct node *parse_class(struct parser *parser);

/** Parses one statement. */
struct node *parse_statement(struct parser *parser);

/** Parses statements in braces. */
struct node *parse_block(struct parser *parser);

/** Parses a function's statements, which may begin with "use strict". */
void parse_body(struct parser *parser, struct function *function);

/** Parses what follows `import`. */
struct node *parse_import(struct parser *parser);

/** Parses what follows `export`. */
struct node *parse_export(struct parser *parser);

#endif
