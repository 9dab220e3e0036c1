/* What a file of cases cannot hold: misuse, odd bytes, real files, a C call. */
#include "explain.h"
#include "testing.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static struct arena arena;

static void test_arguments(void)
{
    static const char *const misuses[] = {
        "",
        "--fast -",
        "a.js b.js",
        "--plain --orders -",
        "- --stall",
        "--stall -1 -",
        "--stall 2ms -",
        "--order 0 -",
        "--order 1 --orders -",
        "--module --commonjs -",
        "--live -",
        "--live --orders a.js",
        "--live no-such-file.js",
        "no-such-file.js",
        ".",
    };

    for (size_t i = 0; i < COUNT_OF(misuses); i++) {
        struct answer answer = explain_file(misuses[i], NULL);

        EXPECT(answer.code == 125 && starts_with(answer.errors, "explain: "),
               misuses[i]);
    }
    struct answer help = explain_file("--help", NULL);

    EXPECT(help.code == 0 && mentions(help.output, "--stall") &&
               fits_terminal(help.output),
           "--help");
}

static void test_pasted_forms(void)
{
    static const char *const forms[] = {
        "let 名 = `一\n二`\nconsole.log(名)\n",
        "let 名 = `一\r\n二`\r\nconsole.log(名)\r\n",
        "let 名 = `一\r二` // old Mac\rconsole.log(名)\r",
        "\uFEFFlet 名 = `一\n二`\nconsole.log(名)",
        "\uFEFF#!/usr/bin/env node\r\nlet 名 = `一\n二`\nconsole.log(名)",
        "let\u00A0名\u3000=`一\n二`//“”\n\u00A0console.log(名)\n\n",
        "\r\n``` js \r\nlet 名 = `一\n二`\nconsole.log(名)\r\n ```  \r\n\r\n",
        "let 名 = `一\n二` /* Latin-1: \xE9 */\u2028console.log(名)"};

    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        EXPECT(
            same_text(explain_source("--plain", forms[i]).output, "一\n二\n"),
            forms[i]);
    }
    EXPECT(mentions(explain_source("", "\xFF\xFEx").errors,
                    "1:1: this is not UTF-8"),
           "UTF-16");
}

static void expect_too_much(const char *part, size_t count, const char *limit)
{
    struct text source = arena_text(&arena);

    build_repeated(&source, part, count);
    text_add(&source, "a");

    struct answer answer = explain_source("", source.bytes);

    EXPECT(answer.code == 125 && mentions(answer.errors, limit), part);
}

static void test_source_limits(void)
{
    static const char *const openers[] = {
        "(",
        "[",
        "{",
        "!",
        "a=>",
        "new ",
        "x={a:",
        "`${",
        "1**",
        "1+",
        "if(1)",
        "a.b().",
        "class a extends ",
    };

    for (size_t i = 0; i < COUNT_OF(openers); i++) {
        expect_too_much(openers[i], 5000, "nesting");
    }
    expect_too_much("// sixteen bytes", 20000, "larger than the limit");
}

static void save(const char *path, const char *text, size_t count)
{
    struct text contents = arena_text(&arena);

    build_repeated(&contents, text, count);
    EXPECT(text_save(&contents, path) == 0, path);
}

static void expect_reading(const char *path, const char *expected)
{
    save("disk/read.js",
         arena_printf(&arena,
                      "require('fs').readFile('%s', (e, b) => "
                      "console.log(e?.code ?? b.length))",
                      path),
         1);

    struct answer answer = explain_file("--plain", "disk/read.js");

    EXPECT(mentions(answer.code == 0 ? answer.output : answer.errors, expected),
           path);
}

static void test_real_files(void)
{
    mkdir("disk", 0700);
    mkfifo("disk/pipe", 0600);
    unlink("disk/link");
    EXPECT(symlink("/etc/passwd", "disk/link") == 0,
           "a link that leads outside");
    save("disk/chunks", "sixteen bytes...", 70000);
    save("disk/huge", "sixteen bytes...", MAX_FILE_BYTES / 16 + 1);
    expect_reading("disk/chunks", "1120000\n");
    expect_reading("chunks", "1120000\n");
    expect_reading("disk/link", "ENOENT\n");
    expect_reading("disk/pipe", "not a regular file");
    expect_reading("disk/huge", "of up to 4 MB");
    unlink("disk/huge");

    save("disk/check.js", "console.log(1); console.log(2)", 1);
    save("disk/check.orders", "2 | 1\n", 1);
    EXPECT(same_text(explain_file("--check", "disk/check.js").output,
                     "differs\tdisk/check.js\t1 | 2\t2 | 1\n"),
           "--check");
    save("disk/check.orders", "2 | 1\r\n1 | 2", 1);
    EXPECT(explain_file("--check", "disk/check.js").code == 0, "--check");
}

static void test_hidden_files(void)
{
    static const char *const paths[] = {".env",  "disk/.env", ".keys/id",
                                        "alias", "door/id",   ".alias"};

    mkdir("disk/.keys", 0700);
    save("disk/.env", "secret", 1);
    save("disk/.keys/id", "secret", 1);
    unlink("disk/alias");
    unlink("disk/door");
    unlink("disk/.alias");
    EXPECT(symlink(".env", "disk/alias") == 0 &&
               symlink(".keys", "disk/door") == 0 &&
               symlink("chunks", "disk/.alias") == 0,
           "links");
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        expect_reading(paths[i], "is hidden");
    }
}

static void test_files_are_named(void)
{
    save("disk/notes.txt", "words", 1);
    save("disk/read.js", "require('fs').readFileSync('notes' + '.txt')", 1);
    EXPECT(
        mentions(explain_file("", "disk/read.js").output, "'disk/notes.txt'"),
        "the report");
    EXPECT(mentions(explain_file("--json", "disk/read.js").output,
                    "\"files\":[\"disk/notes.txt\"]"),
           "the recording");
    EXPECT(mentions(explain_file("--html", "disk/read.js").output,
                    "'disk/notes.txt'"),
           "the page");
}

static void test_size_takes_time(void)
{
    save("disk/read.js",
         "setTimeout(() => console.log('t'), 4)\n"
         "setImmediate(() => console.log('i'))\n"
         "for (const _ of '123') require('fs').readFileSync('chunks', 'utf8')",
         1);

    struct answer answer = explain_file("", "disk/read.js");

    EXPECT(mentions(answer.output, "1. t | i") &&
               mentions(answer.output, "2. i | t"),
           "a large file");
}

static void test_page_has_no_flags(void)
{
    static const char *const cases[][3] = {
        {"setImmediate(() => {})", "--browser", "the CommonJS mode"},
        {"requestAnimationFrame(() => {})", "", "the browser mode"},
        {"require('fs').stat('x', () => {})", "", "may be present"}};

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *json = explain_json(cases[i][0], cases[i][1]);

        EXPECT(mentions(json, cases[i][2]) && !mentions(json, "--"),
               cases[i][0]);
        free(json);
    }
}

static void test_live_without_node(void)
{
    setenv("LOOPBOOK_NODE", "no-such-node", 1);
    for (int i = 0; i < 2; i++) {
        struct answer answer =
            explain_file(i == 0 ? "--live" : "--live --plain", "disk/check.js");

        EXPECT(answer.code == 125 && mentions(answer.errors, "It needs Node"),
               "no Node");
    }
}

static void test_entry_point(void)
{
    const char *source =
        "setTimeout(() => alert(Math.random()), Math.random())";
    char *answers[] = {explain_json(source, " --browser"),
                       explain_json(source, "--browser"),
                       explain_json(source, "--stall")};

    EXPECT(mentions(answers[0], "\"text\":\"0.") &&
               same_text(answers[0], answers[1]),
           source);
    EXPECT(mentions(answers[2], "\"message\":\"--stall: it needs"), source);
    for (size_t i = 0; i < COUNT_OF(answers); i++) {
        free(answers[i]);
    }
}

int main(int count, char **words)
{
    (void)count;
    begin_tests(words);
    test_arguments();
    test_pasted_forms();
    test_source_limits();
    test_real_files();
    test_hidden_files();
    test_files_are_named();
    test_size_takes_time();
    test_page_has_no_flags();
    test_live_without_node();
    test_entry_point();
    arena_free(&arena);
    return end_tests();
}
