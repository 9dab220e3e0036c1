/* `learn drill`: puzzles, for as long as the learner likes. */
#include "drill.h"
#include "commands.h"
#include "digest.h"
#include "show.h"
#include "terminal.h"
#include "toolchain.h"
#include "verdict.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* It is outside build/, which people delete, and git ignores it. */
static const char record_path[] = ".drill-record";

static const char help[] =
    "Type the letters in order, on one line. Type q to stop.";

struct wishes {
    int64_t seed;       /* Or -1. */
    int topic;          /* Or -1. */
    int level;          /* Or 0. */
    bool shows;         /* Print the puzzle, and nothing else. */
    const char *answer; /* Or NULL. */
};

/** Returns the number, or -1 if it is none from `least` to `most`. */
static int64_t read_number(const char *word, int64_t least, int64_t most)
{
    char *end;
    int64_t number = strtoll(word, &end, 10);

    return end > word && *end == '\0' && number >= least && number <= most
               ? number
               : -1;
}

/** Returns NULL, or what the flag needs. */
static const char *take_value(struct wishes *wishes, const char *flag,
                              const char *value)
{
    if (value == NULL) {
        return "needs a value";
    }
    if (strcmp(flag, "--seed") == 0) {
        wishes->seed = read_number(value, 0, UINT32_MAX);
        return wishes->seed < 0 ? "needs a whole number, up to 4294967295"
                                : NULL;
    }
    if (strcmp(flag, "--level") == 0) {
        wishes->level = (int)read_number(value, 1, LEVELS);
        return wishes->level < 0 ? "needs 1, 2 or 3" : NULL;
    }
    if (strcmp(flag, "--topic") == 0) {
        wishes->topic = topic_named(value);
        return wishes->topic < 0 ? "needs one of the topics below" : NULL;
    }
    wishes->answer = value;
    return NULL;
}

static bool refuse_flag(const char *flag, const char *problem)
{
    fprintf(stderr,
            "learn drill: '%s' %s\n\n"
            "usage: learn drill [--topic NAME] [--level 1|2|3]\n"
            "       learn drill --seed N [--show | --answer TEXT]\n\n",
            flag, problem);
    for (int topic = 0; topic < TOPICS; topic++) {
        fprintf(stderr, "  %-9s %s\n", topic_name(topic), topic_about(topic));
    }
    return false;
}

static bool read_wishes(struct wishes *wishes, const struct strings *words)
{
    for (size_t i = 0; i < words->count; i++) {
        const char *flag = words->items[i];
        const char *problem = NULL;

        if (strcmp(flag, "--show") == 0) {
            wishes->shows = true;
        } else if (is_among(flag, "--seed --level --topic --answer")) {
            problem = take_value(wishes, flag, words->items[++i]);
        } else {
            problem = "is not one of its flags";
        }
        if (problem != NULL) {
            return refuse_flag(flag, problem);
        }
    }
    if (wishes->answer != NULL && (wishes->seed < 0 || wishes->shows)) {
        return refuse_flag("--answer", "goes with --seed, and not with --show");
    }
    return wishes->seed < 0 || (wishes->topic < 0 && wishes->level == 0) ||
           refuse_flag("--seed", "settles the topic and the level by itself");
}

static struct skills read_skills(void)
{
    struct text record = load_clean(record_path);
    struct skills skills = drill_skills(text_string(&record));

    text_free(&record);
    return skills;
}

/** It appends, so that two drills at once lose nothing. */
static void record_try(uint32_t seed, const struct mark *mark)
{
    struct text entry = drill_entry(seed, mark);

    if (entry.length > 0) {
        FILE *file = fopen(record_path, "a");

        if (file != NULL) {
            fputs(entry.bytes, file);
        }
        if (file == NULL || fclose(file) != 0) {
            fprintf(stderr,
                    "That will not be remembered: cannot write %s: %s\n",
                    record_path, strerror(errno));
        }
    }
    text_free(&entry);
}

static uint32_t choose_seed(const struct wishes *wishes)
{
    struct skills skills = read_skills();
    struct timespec now;

    clock_gettime(CLOCK_REALTIME, &now);
    return drill_next(
        &skills, wishes->topic, wishes->level,
        (uint32_t)digest_number((uint64_t)now.tv_sec, (uint64_t)now.tv_nsec));
}

static void show_puzzle(uint32_t seed, const struct drill_puzzle *puzzle)
{
    struct strings lines = {0};

    paint(BOLD, "\nPuzzle %" PRIu32 ": %s, level %d\n\n", seed,
          topic_name(topic_of(seed)), level_of(seed));
    strings_split(&lines, text_string(&puzzle->source), "\n");
    for (size_t i = 0; i < lines.count; i++) {
        printf("%4zu%s%s\n", i + 1, *lines.items[i] ? "  " : "",
               lines.items[i]);
    }
    printf("\n%s\n", puzzle->question);
    strings_free(&lines);
}

static void show_mistake(uint32_t seed, const struct review *review)
{
    struct verdict verdict = {0};
    struct strings paragraphs = {0};

    strings_split(&paragraphs, text_string(&review->text), "\n");
    for (size_t i = 0; i < paragraphs.count; i++) {
        verdict_say(&verdict, i == 0 ? "Why" : "", paragraphs.items[i]);
    }
    for (size_t i = 0; i < review->orders.count; i++) {
        verdict_say(&verdict, i == 0 ? "It prints" : "Or",
                    review->orders.items[i]);
    }
    paint(RED, "WRONG\n");
    printf("%s  In full:   %s drill --seed %" PRIu32 " --show | ",
           text_string(&verdict.body), own_command(), seed);
    show_path(BUILD_FOLDER "/bin/explain");
    puts(" -");
    strings_free(&paragraphs);
    verdict_free(&verdict);
}

static enum mark_result
take_guess(uint32_t seed, const struct drill_puzzle *puzzle, const char *guess)
{
    struct review review = drill_mark(guess, puzzle);
    enum mark_result result = review.mark.result;

    if (result == MARK_RIGHT) {
        paint(GREEN, "RIGHT");
        printf(" %s\n", text_string(&review.text));
    } else if (result <= MARK_INCOMPLETE) {
        show_mistake(seed, &review);
    } else {
        puts(text_string(&review.text));
    }
    record_try(seed, &review.mark);
    review_free(&review);
    return result;
}

static bool begins(const char *line, const char *words)
{
    line += strspn(line, " \t");
    return span_is_among(line, strcspn(line, " \r\n"), words);
}

/** Asks until there is a guess to mark. Returns false if the learner leaves. */
static bool ask(uint32_t seed)
{
    struct drill_puzzle puzzle = drill_make(seed);
    char *line = NULL;
    size_t size = 0;
    bool stays = true;

    show_puzzle(seed, &puzzle);
    while (stays) {
        fputs("> ", stdout);
        fflush(stdout);
        stays = getline(&line, &size, stdin) > 0 && !begins(line, "q Q quit");
        if (stays && begins(line, "? help Help")) {
            puts(help);
        } else if (stays &&
                   take_guess(seed, &puzzle, line) <= MARK_INCOMPLETE) {
            break;
        }
    }
    free(line);
    text_free(&puzzle.source);
    return stays;
}

static void show_skills(void)
{
    struct skills skills = read_skills();

    putchar('\n');
    for (int topic = 0; topic < TOPICS; topic++) {
        const struct skill *skill = &skills.topics[topic];

        printf("  %-9s level %d, %d of %d right%s\n", topic_name(topic),
               skill->level, skill->right, skill->asked,
               topic == skills.weakest ? " (next)" : "");
    }
}

static int drill_once(const struct wishes *wishes, uint32_t seed)
{
    struct drill_puzzle puzzle = drill_make(seed);
    bool succeeded =
        wishes->shows ? fputs(text_string(&puzzle.source), stdout) >= 0
                      : take_guess(seed, &puzzle, wishes->answer) == MARK_RIGHT;

    text_free(&puzzle.source);
    return succeeded ? 0 : 1;
}

int run_drill(const struct request *request)
{
    struct wishes wishes = {.seed = -1, .topic = -1};

    if (!read_wishes(&wishes, &request->operands)) {
        return EXIT_MISUSED;
    }
    uint32_t seed =
        wishes.seed >= 0 ? (uint32_t)wishes.seed : choose_seed(&wishes);

    if (wishes.shows || wishes.answer != NULL) {
        return drill_once(&wishes, seed);
    }
    puts(help);
    while (ask(seed)) {
        seed = choose_seed(&wishes);
    }
    show_skills();
    return 0;
}
