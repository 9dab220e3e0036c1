#include "checker.h"
#include "exercise.h"

#include <errno.h>
#include <string.h>

/** Shows a carriage return as ^. */
static void show(const char *line)
{
    char shown[LONGEST_LINE + 1] = "";

    for (size_t i = 0; i < LONGEST_LINE && line[i] != '\0'; i++) {
        shown[i] = (char)(line[i] == '\r' ? '^' : line[i]);
    }
    note("[%s]", shown);
}

static int feed(struct lines *lines, const char *text)
{
    return lines_feed(lines, text, strlen(text));
}

static void example(void)
{
    struct lines lines = {.on_line = show};

    OK(feed(&lines, "hel"));
    OK(feed(&lines, "lo\nwor"));
    OK(feed(&lines, "ld\r\nbye"));
    OK(lines_feed(&lines, NULL, 0));
    expect_example();
}

static void every_cut(void)
{
    const char *text = "\none\r\n\r\nt\rwo\r\r\n";

    for (size_t cut = 1; cut < strlen(text); cut++) {
        struct lines lines = {.on_line = show};

        OK(lines_feed(&lines, text, cut));
        OK(feed(&lines, text + cut));
        OK(lines_feed(&lines, NULL, 0));
        expect_output("[] [one] [] [t^wo^]");
    }
}

static void two_streams(void)
{
    struct lines first = {.on_line = show}, second = first;

    OK(feed(&first, "a"));
    OK(feed(&second, "b"));
    OK(feed(&first, "c\n"));
    OK(feed(&second, "d\n"));
    expect_output("[ac] [bd]");
}

static void too_long(void)
{
    struct lines lines = {.on_line = show};

    OK(feed(&lines, "0123456789abcdef\n01234567"));
    OK(feed(&lines, "89abcdef"));
    expect_number("result", feed(&lines, "!"), -EMSGSIZE);
    expect_output("[0123456789abcdef]");
}

static void last_line(void)
{
    const char *const texts[] = {"abc\r", "\r", "x", "0123456789abcdef"};

    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        struct lines lines = {.on_line = show};

        OK(feed(&lines, texts[i]));
        OK(lines_feed(&lines, NULL, 0));
    }
    expect_output("[abc^] [^] [x] [0123456789abcdef]");
}

static void ending_comes_too_late(void)
{
    struct lines first = {.on_line = show}, second = first;

    expect_number("result", feed(&first, "0123456789abcdef\r\n"), -EMSGSIZE);
    expect_number("result", feed(&second, "0123456789abcdef!\n"), -EMSGSIZE);
    expect_output("");
}

const struct scenario scenarios[] = {
    {example, "each whole line is delivered once, without its ending",
     "feed hel, lo\\nwor, ld\\r\\nbye, and the end"},
    {every_cut, "the lines are the same wherever the pieces are cut",
     "cut \\none\\r\\n\\r\\nt\\rwo\\r\\r\\n at each point (^ shows a \\r)"},
    {two_streams, "each stream has an unfinished line of its own",
     "feed two streams by turns"},
    {too_long, "16 bytes fit in a line, and a 17th is refused with -EMSGSIZE",
     "feed a line of 16 bytes, and then 17 bytes in three pieces"},
    {last_line, "an unfinished last line is delivered just as it is",
     "end a stream after abc\\r, after \\r, after x, and after 16 bytes"},
    {ending_comes_too_late,
     "a 17th byte is refused, even a \\r with a \\n behind it",
     "feed 16 bytes and \\r\\n in one piece; then 17 bytes and \\n"},
    {0}};
