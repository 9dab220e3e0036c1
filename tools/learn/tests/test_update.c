/* The project is the learner's clone, and newer/ in it is the book's source. */
#include "fixture.h"
#include "lines.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define RENAMED "exercises/01-9-equal-timers/"
#define UNBEGUN "exercises/02-2-poll-timeout/exercise.c"

static const char work[] = "/* My own. */\r\nvoid agenda_add(void) {}\r\n";

static void become_a_clone(void)
{
    static const char *const variables[][2] = {
        {"GIT_CONFIG_GLOBAL", "/dev/null"},
        {"GIT_CONFIG_NOSYSTEM", "1"},
        {"GIT_AUTHOR_NAME", "test"},
        {"GIT_COMMITTER_NAME", "test"},
        {"EMAIL", "test@example.invalid"}};

    for (size_t i = 0; i < sizeof variables / sizeof *variables; i++) {
        setenv(variables[i][0], variables[i][1], 1);
    }
    save(".gitignore", "/newer\n/.learn\n*.bak\n");
    save("notes", "one\n");
    CHECK(SHELL("git init -q && git checkout -qb main && git add -A && "
                "git commit -qm first && git clone -q . newer && "
                "git remote add origin newer && git fetch -q && "
                "git branch -u origin/main",
                NULL) == 0);
}

/** Commits a new first line to the two stubs, or to another file. */
static void publish(const char *line, const char *files)
{
    CHECK(SHELL("cd \"newer\" && for file in $2; do"
                "  { echo \"$1\"; cat $file; } > new && mv new $file;"
                "done && git commit -qam newer",
                line, files) == 0);
}

static bool is_my_work(const char *path)
{
    struct text file = {0};
    bool same = text_load(&file, path) == 0 && strcmp(file.bytes, work) == 0;

    text_free(&file);
    return same;
}

static bool has_my_work(void)
{
    return is_my_work(TIES) && !exists(TIES ".1.bak");
}

/** Whether git has the newer book, and finds only these files changed. */
static bool is_updated_but_for(const char *changes)
{
    return SHELL("git merge-base --is-ancestor $(git -C newer rev-parse HEAD) "
                 "HEAD && git status --porcelain",
                 NULL) == 0 &&
           strcmp(text_string(&printed), changes) == 0;
}

/**
 * Updates with a git that runs `script` in place of its `number`th call. There,
 * `real` makes the call. Returns whether there was such a call.
 */
static bool update_with(int number, const char *script)
{
    char *count = format("%d", number);

    SHELL("echo 0 > .learn/calls; GIT=$(command -v git) AT=$1 SCRIPT=$2 "
          "LEARN=$3 PATH=$PWD/.learn:$PATH \"$3\" update; :",
          count, script, learn_program);
    struct text calls = load_clean(".learn/calls");
    bool was_reached = strtol(text_string(&calls), NULL, 10) >= number;

    text_free(&calls);
    free(count);
    return was_reached;
}

static void make_a_treacherous_git(void)
{
    CHECK(SHELL("mkdir -p .learn", NULL) == 0);
    save(".learn/git", "#!/bin/sh\nread n < .learn/calls; n=$((n + 1))\n"
                       "echo $n > .learn/calls\n"
                       "[ $n = $AT ] || exec \"$GIT\" \"$@\"\n"
                       "real() { \"$GIT\" \"$@\"; }; eval \"$SCRIPT\"\n");
    CHECK(SHELL("chmod +x .learn/git", NULL) == 0);
}

static void keeps_work_across_a_change_to_its_stub(void)
{
    CHECK(LEARN("update") == 0 && said("newest book already"));
    save(TIES, work);
    publish("/* second */", TIES " " UNBEGUN);
    CHECK(LEARN("update") == 0 && said(TIES " has a newer stub"));
    CHECK(has_my_work() && file_has(UNBEGUN, "second"));
}

static void keeps_work_that_was_committed(void)
{
    CHECK(SHELL("git commit -qam mine", NULL) == 0);
    publish("/* third */", TIES " notes");
    CHECK(LEARN("update") == 0 && has_my_work() && file_has("notes", "third"));
    CHECK(SHELL("git diff --quiet HEAD", NULL) == 0);
}

/** Git has scratch files out while it runs the merge's driver, `true`. */
static void leaves_no_litter_if_git_dies_in_a_merge(void)
{
    CHECK(SHELL("mkdir .learn/fatal", NULL) == 0);
    save(".learn/fatal/true", "#!/bin/sh\nkill -KILL $PPID\n");
    publish("/* cut short */", TIES);
    CHECK(SHELL("chmod +x .learn/fatal/true && "
                "PATH=$PWD/.learn/fatal:$PATH \"$1\" update",
                learn_program) == 1 &&
          said("Nothing was changed"));
    CHECK(LEARN("update") == 0);
    CHECK(is_updated_but_for("") && has_my_work());
}

/** There is work both committed and not, so every call of git is made. */
static void survives(const char *mishap)
{
    bool was_reached = true;
    int number = 0;

    while (was_reached) {
        char *line = format("/* %s %d */", mishap, ++number);

        publish(line, TIES " " ANSWER " " UNBEGUN " notes");
        was_reached = update_with(number, mishap);
        CHECK(has_my_work() && is_my_work(ANSWER));
        if (file_has("notes", line) != file_has(UNBEGUN, line) ||
            exists(".learn-update/journal")) {
            CHECK(LEARN("list") == 3 && said("update is unfinished"));
        }
        CHECK(LEARN("update") == 0 && has_my_work() && is_my_work(ANSWER));
        CHECK(is_updated_but_for(" M " ANSWER "\n") && file_has("notes", line));
        CHECK(!exists(".learn-update"));
        free(line);
    }
    CHECK(number > 10);
}

/** A folder in a file's place stops it between one file and the next. */
static void finishes_what_was_begun_before_it_goes_on(void)
{
    CHECK(SHELL("rm $1 && mkdir -p $1/obstacle", UNBEGUN) == 0);
    publish("/* begun */", UNBEGUN " notes");
    CHECK(LEARN("update") == 1 && said("Cannot write " UNBEGUN) &&
          said("unfinished"));
    CHECK(file_has("notes", "begun") && LEARN("check", "01-1") == 3);
    remove_folder(UNBEGUN);
    publish("/* later */", UNBEGUN " notes");
    CHECK(LEARN("update") == 0 && file_has(UNBEGUN, "later"));
    CHECK(is_updated_but_for(" M " ANSWER "\n"));
}

static void refuses_a_second_at_once(void)
{
    publish("/* once */", ANSWER);
    CHECK(update_with(3, "\"$LEARN\" update; real \"$@\""));
    CHECK(said("another update is running") && said("book is updated"));
    CHECK(is_my_work(ANSWER));
}

static void keeps_a_reset_and_what_is_only_staged(void)
{
    CHECK(SHELL("git add $1 && git show HEAD:$1 > $1 && "
                "git show origin/main:$2 > $2",
                ANSWER, TIES) == 0);
    publish("/* afresh */", TIES " " ANSWER);
    CHECK(LEARN("update") == 0 && file_has(TIES, "afresh"));
    CHECK(SHELL("git checkout -q $1 $2", ANSWER, TIES) == 0);
    CHECK(has_my_work() && is_my_work(ANSWER));
    CHECK(SHELL("git reset -q", NULL) == 0);
}

static void follows_a_renamed_folder(void)
{
    save("exercises/01-9-timer-ties/mine.h", work);
    CHECK(SHELL("cd newer/exercises && git mv 01-9-* 01-9-equal-timers && "
                "git mv 01-1-* 01-7-dinner-order && git commit -qm renamed",
                NULL) == 0);
    CHECK(LEARN("update") == 0 && is_my_work(RENAMED "exercise.c"));
    CHECK(said(RENAMED "exercise.c is your work"));
    CHECK(is_my_work(RENAMED "mine.h") && !exists("exercises/01-9-timer-ties"));
    CHECK(is_my_work("exercises/01-7-dinner-order/answer.txt"));
}

static void keeps_work_out_of_another_exercise_with_its_number(void)
{
    CHECK(
        SHELL("git add -A && git commit -qm mine && cd newer/exercises && "
              "mv 01-9-* 01-9-other && echo Another > 01-9-other/README.md && "
              "echo '/* other */' > 01-9-other/exercise.c && "
              "git add -A && git commit -qm replaced",
              NULL) == 0);
    CHECK(LEARN("update") == 0 && said("no longer a part of the book"));
    CHECK(is_my_work(RENAMED "exercise.c"));
    CHECK(file_has("exercises/01-9-other/exercise.c", "other"));
}

static void changes_nothing_if_another_file_conflicts(void)
{
    save("notes", "mine\n");
    publish("fourth", "notes " UNBEGUN);
    CHECK(LEARN("update") == 1 && said("notes") && said("Not updated"));
    CHECK(SHELL("git commit -qm mine notes", NULL) == 0);
    CHECK(LEARN("update") == 1 && said("conflict in notes"));
    CHECK(!exists(".git/MERGE_HEAD") && !file_has(UNBEGUN, "fourth"));
    CHECK(file_has("notes", "mine") && !file_has("notes", "fourth"));
}

int main(int argc, char **argv)
{
    bool kills = argc > 1 && strcmp(argv[1], "--kill") == 0;

    fixture_open();
    CHECK(LEARN("update") == 1 && said("not a git clone"));
    if (SHELL("git merge-tree -h 2>&1 | grep -q write-tree", NULL) == 0) {
        become_a_clone();
        make_a_treacherous_git();
        keeps_work_across_a_change_to_its_stub();
        keeps_work_that_was_committed();
        leaves_no_litter_if_git_dies_in_a_merge();
        save(ANSWER, work);
        if (kills) {
            survives("kill -KILL $PPID");
            survives("real \"$@\"; kill -KILL $PPID");
            survives("kill -INT $PPID; real \"$@\"");
            survives("exit 128");
        }
        finishes_what_was_begun_before_it_goes_on();
        refuses_a_second_at_once();
        keeps_a_reset_and_what_is_only_staged();
        follows_a_renamed_folder();
        keeps_work_out_of_another_exercise_with_its_number();
        changes_nothing_if_another_file_conflicts();
    } else {
        puts("Skipped: this needs git 2.38 or later.");
    }
    fixture_close();
    return 0;
}
