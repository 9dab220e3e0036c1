/* Tries the library as the site does: text in, and JSON out. */
#include "drill.h"
#include "practice.h"

#include <stdlib.h>
#include <string.h>

#define CHECK(condition) check((condition), #condition, __LINE__)

static char *result;

static void check(bool holds, const char *what, int line)
{
    if (!holds) {
        fprintf(stderr, "line %d: %s\n%.2000s\n", line, what, result);
        exit(1);
    }
}

static bool has(const char *words)
{
    return strstr(result, words) != NULL;
}

static void keep(char *json)
{
    free(result);
    result = json;
}

/** Keeps `json`, and says whether its result is `expected`. */
static bool is(const char *expected, char *json)
{
    keep(json);
    return starts_with(result + strlen("{\"result\":\""), expected);
}

static bool marks(const char *expected, const char *guess, const char *source)
{
    return is(expected, mark_program_json(guess, source, ""));
}

static void keeps_a_key_secret(void)
{
    const char *key = "oak elm yew\n\n# Rule: the rule\n";

    CHECK(is("right", mark_key_json("Oak, elm; yew", key)) && !has("the rule"));
    CHECK(is("wrong", mark_key_json("Oak ash", key)) && has("the rule"));
    CHECK(has("\"agreed\":\"Oak \",\"rest\":\"ash \"") && !has("elm"));
    CHECK(is("empty", mark_key_json("# oak elm yew", key)));
    CHECK(is("unknown", mark_key_json("oak", "")));
}

static void takes_a_guess_as_typed(void)
{
    const char *values = "console.log('a'); console.log([1, 2], { b: 'c' })";
    const char *marked = "console.log('#1 tea or jam'); console.log('x://y')";

    CHECK(marks("right", "a, [1, 2] {b:'c'}", values));
    CHECK(
        marks("right", "\u201Ca\u201D \u00B7 [ 1\uFF0C2 ] \u2192 b c", values));
    CHECK(marks("right", "1. a\r\n2. [1,2] { b: c };\r\n", values));
    CHECK(marks("wrong", "a, [2, 1] {b:'c'}", values) && has("\"line\":2"));
    CHECK(marks("right", "#1 tea or jam\nx://y", marked));
    CHECK(marks("wrong", "#1 tea or jam", marked));
}

static void forgives_nothing_that_tells_lines_apart(void)
{
    const char *cases = "console.log('a'); console.log('A')";
    const char *signs = "console.log('> a'); console.log([]); console.log('a')";

    CHECK(marks("right", "a; A", cases) && marks("wrong", "A a", cases));
    CHECK(marks("right", ">a, [], a", signs));
    CHECK(marks("wrong", "a, [], > a", signs));
    CHECK(marks("wrong", "> a, a, []", signs));
    CHECK(marks("wrong", "x\nx", "console.log('x')"));
}

static void quotes_a_program_that_numbers_its_own_lines(void)
{
    CHECK(marks("wrong", "2. late\n1. soon",
                "console.log('1. soon'); console.log('2. late')") &&
          has("2 late"));
    CHECK(marks("wrong", "task #2\ntask #1",
                "console.log('task #1'); console.log('task #2')") &&
          has("task #2"));
}

static void lets_standard_error_be_left_out(void)
{
    const char *source = "console.log('a'); console.error('oh');\n"
                         "console.log('b'); throw new Error('no')";

    CHECK(marks("right", "a b", source) && marks("right", "a oh b", source));
    CHECK(marks("right", "a oh b Uncaught Error: no", source));
    CHECK(marks("right", "a\noh\nb\nUncaught Error: no (line 2)", source));
    CHECK(marks("wrong", "oh a b", source));
    CHECK(marks("wrong", "a c", source) && has("\"line\":3"));
}

static void explains_the_first_wrong_line(void)
{
    CHECK(marks("wrong", "start up, one two, tick tock",
                "console.log('start up');\n"
                "queueMicrotask(() => console.log('one two'));\n"
                "process.nextTick(() => console.log('tick tock'));"));
    CHECK(has("After \\\"start up\\\", you have \\\"one two\\\", but it prints "
              "\\\"tick tock\\\", from line 3."));
    CHECK(has("process.nextTick") && has("\"line\":2"));
    CHECK(marks("unknown", "a", "console.log(/a/)"));
}

static void explains_what_was_put_there(void)
{
    const char *unrun = "Promise.resolve().catch(() => {\n"
                        "  console.log('oops');\n"
                        "});\n"
                        "if (false) console.log('no way');\n"
                        "console.error('oh'); console.log('end');";

    CHECK(is("wrong", drill_mark_json("E C D A B F G I H", 1001)));
    CHECK(has("\\n\\\"B\\\", from line 3, comes later.") &&
          has("must wait for all the other microtasks"));
    CHECK(is("wrong", drill_mark_json("E A B C G D", 1012)));
    CHECK(has("Line 5 never prints \\\"C\\\". The handler from line 5 never "
              "ran: its promise was fulfilled") &&
          !has("overtaken"));
    CHECK(is("wrong", drill_mark_json("E A B G", 1012)) && !has("overtaken"));
    CHECK(is("wrong", drill_mark_json("E A G B D", 1012)) && has("overtaken"));
    CHECK(is("wrong", drill_mark_json("E A A", 1012)) && has("come already"));
    CHECK(marks("wrong", "oops end", unrun) && has("from line 1 never ran"));
    CHECK(marks("wrong", "no way, end", unrun) && has("Line 4 never prints"));
    CHECK(!has("never ran"));
    CHECK(marks("wrong", "end oh", unrun) && !has("never"));
}

static void passes_over_joining_words(void)
{
    const char *prints = "console.log('a'); console.log('then')";
    const char *might = "console.log('a'); if (false) console.log('then');\n"
                        "Promise.resolve().then(() => console.log('b'))";

    CHECK(is("right", drill_mark_json("G then A, Then BEF, C and D", 1011)));
    CHECK(is("right", mark_key_json("oak, and then elm", "oak elm")));
    CHECK(is("wrong", mark_key_json("oak\nthen\nelm", "oak elm")));
    CHECK(marks("right", "a and then", prints) && marks("wrong", "a", prints));
    CHECK(marks("right", "a and b", might));
    CHECK(marks("wrong", "a then b", might));
}

static void quotes_only_whole_words(void)
{
    CHECK(is("wrong", drill_mark_json("G after A", 1011)));
    CHECK(has("you have \\\"after\\\""));
    CHECK(is("wrong", drill_mark_json("don\u2019t know", 1011)));
    CHECK(has("you have \\\"don't\\\""));
    CHECK(marks("right", "it\u2019s", "console.log(\"it's\")"));
}

static void does_not_mark_a_guess_with_no_words(void)
{
    CHECK(is("empty", drill_mark_json("?", 1011)) && has("\"entry\":\"\""));
    CHECK(is("empty", drill_mark_json("?! (\uFF1F)", 1011)) && has("Type the"));
    CHECK(is("empty", mark_key_json("???", "oak elm")));
    CHECK(marks("right", "?", "console.log('?')"));
    CHECK(marks("wrong", "! ?", "console.log('?'); console.log('!')"));
}

static void looks_at_every_order_and_line(void)
{
    const char *race = "setTimeout(() => console.log('t'));\n"
                       "const next = (n) => n < 11 && setImmediate(() => {\n"
                       "  console.log(n); next(n + 1); }); next(0);";
    const char *flood = "for (let i = 0; i < 2100; i++) console.log(i)";
    struct text guess = {0};

    CHECK(marks("right", "0 1 2 3 4 5 6 7 8 9 t 10", race));
    CHECK(has("\"orderCount\":12"));
    CHECK(marks("wrong", "0 1 2 3 4 5 6 7 8 t 10 9", race));
    for (int i = 0; i < 2100; i++) {
        if (i == 2000) {
            CHECK(marks("wrong", guess.bytes, flood) && has("\"line\":2001"));
        }
        text_printf(&guess, "%d ", i);
    }
    CHECK(marks("right", guess.bytes, flood));
    text_free(&guess);
}

static const char checker[] =
    "module.exports = ({ check, exported, service, start, settle, tell, must })"
    " => {\n"
    "  check('two are asked', async () => {\n"
    "    const ask = (n) => service(() => (tell(`${n} answers`), n));\n"
    "    const task = start('the call', () => exported('both')(ask));\n"
    "    await settle();\n"
    "    must(`${task.value}` === '1,2', 'in order', `it gives "
    "${task.value}`);\n"
    "  });\n"
    "};";

static bool grades(const char *expected, const char *body)
{
    struct text answer = {0};

    text_printf(&answer, "exports.both = async (ask) => {\n%s\n};\n", body);
    bool agrees = is(expected, incident_json(answer.bytes, checker));

    text_free(&answer);
    return agrees;
}

static void finds_the_order_that_fails(void)
{
    CHECK(grades("pass", "return Promise.all([ask(1), ask(2)]);"));
    CHECK(has("in all 2 orders") && has("\"recording\":null"));
    CHECK(grades("fail", "const got = []; console.log('hello');\n"
                         "await Promise.all([1, 2].map(async (n) =>\n"
                         "  got.push(await ask(n)))); return got;"));
    CHECK(has("\"rule\":\"in order\"") && has("it gives 2,1"));
    CHECK(has("\"story\":[\"2 answers\",\"1 answers\"]"));
    CHECK(has("\"printed\":\"hello\\n\"") && has("{\"text\":\"2 answers\""));
    CHECK(!has("line 0") && !has("Line 0"));
}

static void cannot_be_waited_out(void)
{
    CHECK(grades("fail",
                 "const got = [];\n"
                 "for (const n of [1, 2]) ask(n).then(() => got[n - 1] = n);\n"
                 "for (let i = 0; i < 9; i++)\n"
                 "  await new Promise((wake) => setTimeout(wake, 100));\n"
                 "return [...got];"));
    CHECK(has("\"900 ms pass\",\"2 answers\"]"));
    CHECK(grades(
        "pass", "let got; Promise.all([ask(1), ask(2)]).then((v) => got = v);\n"
                "while (!got) await new Promise(setImmediate);\n"
                "return got;"));
}

static void fails_what_does_not_do_the_work(void)
{
    CHECK(is("fail", incident_json("", checker)) && has("called both"));
    CHECK(grades("fail", "console.log('result: pass');"));
    CHECK(grades("fail", "process.exit(0);") && has("it ends the process"));
    CHECK(grades("fail", "await new Promise(() => {});") && has("never fin"));
    CHECK(grades("fail", "for (;;) ask.x = 1;") && has("\"line\":2,"));
    CHECK(grades("fail", "for (;;) await null;") && has("never turns"));
    CHECK(grades("fail", "\n\nnothing();") && has("\"line\":4,"));
    CHECK(grades("fail", "return (;") && has("does not compile"));
    CHECK(grades("fail", "process.removeAllListeners('unhandledRejection');\n"
                         "return [1, 2];"));
}

static void says_whether_the_process_would_end(void)
{
    CHECK(grades("fail", "Promise.reject(1); await ask(1);") &&
          has("the process ends"));
    CHECK(grades("fail",
                 "process.on('unhandledRejection', () => {});\n"
                 "process.nextTick(() => { throw 1; }); await ask(1);"));
    CHECK(has("the process ends"));
    CHECK(grades("fail",
                 "process.on('uncaughtException', () => {});\n"
                 "process.nextTick(() => { throw 1; }); await ask(1);"));
    CHECK(has("only a listener on the process") && !has("the process ends"));
}

static void does_not_grade_what_it_lacks(void)
{
    CHECK(grades("not graded", "return /a/;") && has("a regular expression"));
    CHECK(grades("not graded", "try { new Proxy({}, {}); } catch {}"));
    CHECK(has("Proxy") && has("\"line\":2,"));
    CHECK(grades("not graded", "require('p-limit');") && has("p-limit"));
    CHECK(is("not graded", incident_json("", "")) && has("checker"));
    CHECK(is("not graded", incident_json("", "(")) && has("checker"));
}

static void keeps_the_built_ins_from_the_answer(void)
{
    CHECK(grades("not graded", "Promise = class { then(f) { f(); } };"));
    CHECK(has("changing a built-in's Promise"));
    CHECK(grades("not graded", "Array.prototype.join = () => '1,2';"));
    CHECK(grades("not graded", "Object.assign(Date, { now: () => 0 });"));
    CHECK(grades("not graded", "Object.prototype.failed = true;"));
    CHECK(grades("not graded", "delete Array.prototype.toString;"));
    CHECK(grades("not graded", "Object.defineProperty(Math, 'max', {});"));
    CHECK(grades("not graded", "Object.setPrototypeOf(Array.prototype, {});"));
    CHECK(grades("not graded", "require('events').prototype.emit = null;"));
    CHECK(grades("pass", "undeclared = 1; undeclared++; process.exitCode = 0;\n"
                         "const { signal } = new AbortController();\n"
                         "signal.onabort = ask; signal.onabort = null;\n"
                         "require('assert').ok(new (require('events'))());\n"
                         "new Error().name = 'Mine'; return [1, 2];"));
}

/* Readers pass seeds to each other, so a change here is a change for them. */
static void gives_a_seed_the_same_puzzle(void)
{
    uint32_t digest = 0;

    for (uint32_t seed = 0; seed < TOPICS * LEVELS; seed++) {
        keep(drill_puzzle_json(seed));
        for (const char *at = result; *at != '\0'; at++) {
            digest = digest * 31 + (unsigned char)*at;
        }
    }
    printf("The puzzles' digest is %lu\n", (unsigned long)digest);
    CHECK(digest == 2880231576U);
}

static void asks_a_race_as_a_race(void)
{
    const uint32_t seed = 6;
    struct drill_puzzle puzzle = drill_make(seed);
    struct review review = drill_mark("", &puzzle);
    struct text both = {0};

    CHECK(puzzle.is_race && review.orders.count == 2);
    for (size_t i = 0; i < review.orders.count; i++) {
        CHECK(is("incomplete", drill_mark_json(review.orders.items[i], seed)));
        text_add(&both, i > 0 ? " or " : "");
        for (const char *at = review.orders.items[i]; *at != '\0'; at++) {
            text_append(&both, at, *at != ' ');
        }
    }
    CHECK(is("right", drill_mark_json(both.bytes, seed)));
    CHECK(has("\"entry\":\"races 6 right\\n\""));
    CHECK(is("empty", drill_mark_json(" ", seed)) && has("\"entry\":\"\""));
    text_free(&both);
    review_free(&review);
    text_free(&puzzle.source);
}

static bool asks_next(const char *topic, int level, const char *record)
{
    keep(drill_next_json(record, "", 0, 12345));

    uint32_t seed = (uint32_t)strtoul(result + strlen("{\"seed\":"), NULL, 10);

    return topic_of(seed) == topic_named(topic) && level_of(seed) == level;
}

static void returns_to_the_weakest_topic(void)
{
    CHECK(asks_next("ticks", 1, ""));
    CHECK(asks_next("promises", 1, "ticks 0 right\r\nnonsense\n\n"));
    CHECK(asks_next("errors", 1, "errors 4 wrong\nticks 0 right\n"));
    CHECK(asks_next("errors", 1, "errors 4 wrong\nerrors 4 right\n"));
    CHECK(
        asks_next("ticks", 1, "await 2 wrong\nawait 23 wrong\nawait 44 wrong"));
    CHECK(asks_next("await", 2,
                    "await 2 right\nawait 23 right\nawait 44 right\n"
                    "ticks 0 right\nawait 9 wrong\n"));
}

int main(void)
{
    keeps_a_key_secret();
    takes_a_guess_as_typed();
    forgives_nothing_that_tells_lines_apart();
    quotes_a_program_that_numbers_its_own_lines();
    lets_standard_error_be_left_out();
    explains_the_first_wrong_line();
    explains_what_was_put_there();
    passes_over_joining_words();
    quotes_only_whole_words();
    does_not_mark_a_guess_with_no_words();
    looks_at_every_order_and_line();
    finds_the_order_that_fails();
    cannot_be_waited_out();
    fails_what_does_not_do_the_work();
    says_whether_the_process_would_end();
    does_not_grade_what_it_lacks();
    keeps_the_built_ins_from_the_answer();
    asks_a_race_as_a_race();
    returns_to_the_weakest_topic();
    gives_a_seed_the_same_puzzle();
    free(result);
    return 0;
}
