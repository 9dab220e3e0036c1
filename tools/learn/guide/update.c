/* `learn update`. Git would merge a new stub into a solved file line by line,
 * or refuse to. So git only works out the new commit, and incoming.c brings in
 * the files, which never involves writing to one that the learner has edited.
 */
#include "update.h"

#include "commands.h"
#include "git.h"
#include "incoming.h"
#include "lines.h"
#include "show.h"
#include "toolchain.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

/* Beside the book's files, so that a rename can reach them. */
#define DESK ".learn-update"

/* While files are being moved: the commits, and then the answers' names. */
#define JOURNAL DESK "/journal"

/* From then until the newer book has been built. */
#define UNBUILT DESK "/unbuilt"

/** Runs a command at the terminal, where it may ask for a password. */
#define RUN(...) run_aloud((const char *[]){__VA_ARGS__, NULL})

static bool run_aloud(const char *const argv[])
{
    pid_t pid;
    int status = -1;

    fflush(stdout);
    if (posix_spawnp(&pid, argv[0], NULL, NULL, (char *const *)argv, environ)) {
        return false;
    }
    while (waitpid(pid, &status, 0) < 0 && errno == EINTR) {
    }
    return status == 0;
}

bool is_half_updated(void)
{
    bool is_half = exists(JOURNAL);

    if (is_half) {
        fprintf(stderr,
                "An update is unfinished. Your work is safe. To finish it, run "
                "`%s update`.\n",
                own_command());
    }
    return is_half;
}

static bool refuse(const char *reason)
{
    fprintf(stderr, "Not updated: %s.\n", reason);
    return false;
}

static bool save_or_say(const char *contents, const char *path)
{
    int error = save_string(contents, path);

    if (error < 0) {
        fprintf(stderr, "Cannot write %s: %s\n", path, strerror(-error));
    }
    return error == 0;
}

/** The lock lasts as long as this process does, however that ends. */
static bool may_begin(void)
{
    struct strings paths = {0};
    struct git_options options = {.fields = &paths, .may_fail = true};
    struct flock whole = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    const char *problem = NULL;
    int lock = -1;

    if (!exists(".git") ||
        !GIT(options, "rev-parse", "--git-path", "learn-update", "--git-path",
             "MERGE_HEAD", "--git-path", "index.lock", "HEAD")) {
        problem = "this folder is not a git clone, or git is not installed. "
                  "Get the newer book, and copy the files that you edited into "
                  "its exercises/";
    } else if ((lock = open(paths.items[0], O_WRONLY | O_CREAT | O_CLOEXEC,
                            0666)) < 0 ||
               fcntl(lock, F_SETLK, &whole) != 0) {
        problem = lock >= 0 && (errno == EAGAIN || errno == EACCES)
                      ? "another update is running"
                      : strerror(errno);
    } else if (exists(paths.items[1])) {
        problem =
            "a merge is unfinished. Finish it, or run `git merge --abort`";
    } else if (exists(paths.items[2])) {
        problem = "git is busy here. If it is not, delete .git/index.lock";
    }
    strings_free(&paths);
    return problem == NULL || refuse(problem);
}

/** Git keeps an answer whose exercise has gone, though it calls that a
 * conflict. */
static bool only_answers_conflict(const struct strings *lines,
                                  const struct strings *answers)
{
    bool is_clear = true;

    for (size_t i = 1; i < lines->count; i++) {
        if (!is_answer(answers, lines->items[i])) {
            fprintf(stderr, "Your commits and the newer book conflict in %s.\n",
                    lines->items[i]);
            is_clear = false;
        }
    }
    return is_clear;
}

/**
 * Work that was committed is kept whole, by a merge that does nothing. Git
 * takes `folder` for its working tree, since that is where it puts its scratch
 * files, which a kill would leave among the learner's.
 */
static bool merge(struct strings *commits, const struct strings *answers,
                  const char *folder)
{
    char *path = format("%s/.gitattributes", folder);
    struct text attributes = {0};
    struct strings lines = {0}; /* The tree, and then any conflicts. */
    struct git_options options = {.fields = &lines, .may_fail = true};

    for (size_t i = 0; i < answers->count; i++) {
        text_printf(&attributes, "/exercises/*/%s merge=keep\n",
                    answers->items[i]);
    }
    bool merged =
        save_or_say(text_string(&attributes), path) &&
        GIT(options, "-C", folder, "--work-tree=.", "-c",
            "merge.keep.driver=true", "-c", "merge.directoryRenames=true",
            "merge-tree", "--write-tree", "--name-only", "--no-messages",
            commits->items[HEAD], commits->items[UPSTREAM]);

    merged =
        (merged || lines.count > 1) && only_answers_conflict(&lines, answers);
    if (lines.count == 0) {
        fputs("Your commits could not be merged. That takes git 2.38 or later, "
              "and room on the disk.\n",
              stderr);
    }
    merged = merged && GIT(INTO(commits), "commit-tree", lines.items[0], "-p",
                           commits->items[HEAD], "-p", commits->items[UPSTREAM],
                           "-m", "Merge the newer book");
    strings_free(&lines);
    text_free(&attributes);
    free(path);
    return merged;
}

static bool begin_journal(const struct incoming *incoming)
{
    struct text lines = {0};

    for (size_t i = 0; i < COMMITS; i++) {
        text_printf(&lines, "%s\n", incoming->commits[i]);
    }
    for (size_t i = 0; i < incoming->answers->count; i++) {
        text_printf(&lines, "%s\n", incoming->answers->items[i]);
    }
    bool begun = save_or_say(lines.bytes, JOURNAL);

    text_free(&lines);
    return begun;
}

/** Once the first file has moved, Ctrl-C waits until the last has. */
static bool bring_in(const struct strings *commits,
                     const struct strings *answers, const char *folder)
{
    struct incoming incoming = {
        .commits = commits->items, .answers = answers, .folder = folder};
    bool done = incoming_prepare(&incoming);
    sigset_t interrupts;
    sigset_t usual;

    sigfillset(&interrupts);
    sigdelset(&interrupts, SIGCHLD);
    sigprocmask(SIG_BLOCK, &interrupts, &usual);
    done = done && begin_journal(&incoming) && incoming_install(&incoming) &&
           rename(JOURNAL, UNBUILT) == 0;
    if (done) {
        printf("The book is updated. The files that you edited are just as you "
               "left them.\n%s",
               text_string(&incoming.news));
    }
    sigprocmask(SIG_SETMASK, &usual, NULL);
    incoming_free(&incoming);
    return done;
}

/** If HEAD has moved, the update got that far, or the learner has committed. */
static bool finish_earlier(struct strings *answers, const char *folder)
{
    struct text journal = load_clean(JOURNAL);
    struct strings lines = {0};
    struct strings head = {0};
    bool finished = GIT(INTO(&head), "rev-parse", "HEAD");

    strings_split(&lines, text_string(&journal), "\n");
    if (finished && lines.count >= COMMITS &&
        strcmp(lines.items[HEAD], head.items[0]) == 0) {
        strings_add_all(answers, strings_array(&lines) + COMMITS);
        finished = bring_in(&lines, answers, folder);
    } else if (finished) {
        finished = rename(JOURNAL, UNBUILT) == 0;
    }
    strings_free(&head);
    strings_free(&lines);
    text_free(&journal);
    return finished;
}

static bool fetch_newer(struct strings *answers, const char *folder)
{
    struct strings commits = {0};

    if (!GIT(QUIETLY, "rev-parse", "@{upstream}")) {
        return refuse("this branch follows no other. Name one, as in `git "
                      "branch --set-upstream-to origin/main`");
    }
    bool done =
        (RUN("git", "fetch", "--quiet") || refuse("git could not fetch")) &&
        GIT(INTO(&commits), "rev-parse", "HEAD", "@{upstream}") &&
        (GIT(INTO(&commits), "merge-base", commits.items[HEAD],
             commits.items[UPSTREAM]) ||
         refuse("the newer book has no history in common with this one"));

    if (done && strcmp(commits.items[BASE], commits.items[UPSTREAM]) == 0) {
        puts("You have the newest book already.");
    } else if (done) {
        if (strcmp(commits.items[BASE], commits.items[HEAD]) == 0) {
            strings_add(&commits, commits.items[UPSTREAM]);
        } else {
            done = merge(&commits, answers, folder);
        }
        done = done && bring_in(&commits, answers, folder);
        if (!done && !exists(JOURNAL)) {
            refuse("see above. Nothing was changed");
        }
    }
    strings_free(&commits);
    return done;
}

/** The folder is a new one, since a killed update's git may still be writing.
 */
static bool in_new_folder(bool (*work)(struct strings *, const char *),
                          struct strings *answers)
{
    char *folder = whole_path(DESK "/XXXXXX");

    mkdir(DESK, 0777);
    bool done = save_or_say("*\n", DESK "/.gitignore") &&
                (mkdtemp(folder) != NULL || refuse(strerror(errno))) &&
                work(answers, folder);

    remove_folder(folder);
    free(folder);
    return done;
}

/** Under LOOPBOOK_ROOT, the folder that changed is not the one that is built.
 */
static bool build(void)
{
    return !exists(UNBUILT) || !is_same_file(".", PROJECT_FOLDER) ||
           RUN(CMAKE_PROGRAM, "--build", BUILD_FOLDER, "--parallel", "4",
               "--target", "start");
}

int run_update(const struct request *request)
{
    const struct catalog *catalog = request->catalog;
    struct strings answers = {0};

    if (!may_begin()) {
        return 1;
    }
    for (size_t i = 0; i < catalog->count; i++) {
        if (!strings_contain(&answers, catalog->exercises[i].file)) {
            strings_add(&answers, catalog->exercises[i].file);
        }
    }
    bool updated =
        (!exists(JOURNAL) || in_new_folder(finish_earlier, &answers)) &&
        in_new_folder(fetch_newer, &answers);
    bool is_settled = !is_half_updated() && build();

    if (is_settled) {
        remove_folder(DESK);
    }
    strings_free(&answers);
    return !updated || !is_settled;
}
