/* The drill's record: a line "TOPIC SEED right" or "... wrong" for each try. */
#include "drill.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* Weakness halves with each try, and a miss adds this. So a topic that was
     * missed comes ahead of a new one until it has been got twice. */
    COST_OF_MISS = 1000,
    WEAKNESS_OF_NEW_TOPIC = 500,
    RIGHT_TO_RISE = 3,
    WRONG_TO_FALL = 2,
    /* Nobody is kept at one topic for longer. */
    MOST_IN_A_ROW = 3,
    /* Seeds are kept short enough to say aloud. */
    PUZZLES_OF_KIND = 40000
};

struct text drill_entry(uint32_t seed, const struct mark *mark)
{
    struct text entry = {0};

    if (mark->result <= MARK_INCOMPLETE) {
        text_printf(&entry, "%s %" PRIu32 " %s\n", topic_name(topic_of(seed)),
                    seed, mark->result == MARK_RIGHT ? "right" : "wrong");
    }
    return entry;
}

static void count_try(struct skill *skill, bool is_right)
{
    int step = is_right ? 1 : -1;

    skill->asked++;
    skill->right += is_right;
    skill->weakness = skill->weakness / 2 + (is_right ? 0 : COST_OF_MISS);
    skill->streak = skill->streak * step > 0 ? skill->streak + step : step;
    if (skill->streak == RIGHT_TO_RISE || skill->streak == -WRONG_TO_FALL) {
        int level = skill->level + step;

        skill->level = level >= 1 && level <= LEVELS ? level : skill->level;
        skill->streak = 0;
    }
}

static bool read_entry(const char *line, uint32_t *seed, bool *is_right)
{
    const char *number = line + strcspn(line, " ");
    char *rest;

    *seed = (uint32_t)strtoll(number, &rest, 10);
    *is_right = starts_with(rest, " right");
    return rest != number && (*is_right || starts_with(rest, " wrong"));
}

/** Of topics that are equally weak, it takes the one left alone the longest. */
static int find_weakest(const struct skill *skills, int rested)
{
    int weakest = rested == 0 ? 1 : 0;

    for (int topic = 0; topic < TOPICS; topic++) {
        int lead = skills[topic].weakness - skills[weakest].weakness;

        if (topic != rested &&
            (lead > 0 ||
             (lead == 0 && skills[topic].last < skills[weakest].last))) {
            weakest = topic;
        }
    }
    return weakest;
}

struct skills drill_skills(const char *record)
{
    struct skills skills;
    struct strings lines = {0};
    uint32_t previous = 0;
    int entries = 0;
    int in_a_row = 0;

    for (int topic = 0; topic < TOPICS; topic++) {
        skills.topics[topic] =
            (struct skill){.level = 1, .weakness = WEAKNESS_OF_NEW_TOPIC};
    }
    strings_split(&lines, record, "\n");
    for (size_t i = 0; i < lines.count; i++) {
        uint32_t seed;
        bool is_right;

        /* A second try at a puzzle, with its answer known, says nothing. */
        if (read_entry(lines.items[i], &seed, &is_right) &&
            (entries == 0 || seed != previous)) {
            count_try(&skills.topics[topic_of(seed)], is_right);
            skills.topics[topic_of(seed)].last = ++entries;
            in_a_row = topic_of(seed) == topic_of(previous) ? in_a_row + 1 : 1;
            previous = seed;
        }
    }
    strings_free(&lines);
    skills.weakest = find_weakest(
        skills.topics, in_a_row >= MOST_IN_A_ROW ? topic_of(previous) : -1);
    return skills;
}

uint32_t drill_next(const struct skills *skills, int topic, int level,
                    uint32_t dice)
{
    topic = topic >= 0 ? topic : skills->weakest;
    level = level >= 1 && level <= LEVELS ? level : skills->topics[topic].level;
    return (dice % PUZZLES_OF_KIND * LEVELS + (uint32_t)level - 1) * TOPICS +
           (uint32_t)topic;
}
