#include "incoming.h"

#include "catalog.h"
#include "git.h"
#include "lines.h"

#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/** Each side has a subfolder, with its version of every file that changes. */
enum side {
    BEFORE,
    AFTER
};

static char *laid_out(const struct incoming *incoming, enum side side,
                      const char *path)
{
    return format("%s/%d/%s", incoming->folder, (int)side, path);
}

static bool is_file(const char *path)
{
    struct stat status;

    return lstat(path, &status) == 0 && !S_ISDIR(status.st_mode);
}

static bool is_in(const struct incoming *incoming, enum side side,
                  const char *path)
{
    char *version = laid_out(incoming, side, path);
    bool found = is_file(version);

    free(version);
    return found;
}

/** Whether the learner's copy is that side's, line endings aside. */
static bool matches(const struct incoming *incoming, enum side side,
                    const char *path)
{
    char *version = laid_out(incoming, side, path);
    struct text one = {0};
    struct text other = {0};
    bool same = text_load(&one, path) == 0 && text_load(&other, version) == 0;

    text_normalize(&one);
    text_normalize(&other);
    same = same && one.length == other.length &&
           memcmp(text_string(&one), text_string(&other), one.length) == 0;
    text_free(&one);
    text_free(&other);
    free(version);
    return same;
}

static bool is_edited(const struct incoming *incoming, const char *path)
{
    return is_file(path) && !matches(incoming, BEFORE, path) &&
           !matches(incoming, AFTER, path);
}

bool is_answer(const struct strings *answers, const char *path)
{
    return fnmatch("exercises/*/*", path, FNM_PATHNAME) == 0 &&
           strings_contain(answers, file_name(path));
}

static bool complain(const char *path, int error)
{
    fprintf(stderr, "Cannot write %s: %s\n", path, strerror(-error));
    return false;
}

/** Adds two fields for each file: ":MODE MODE BLOB BLOB KIND", and its path. */
static bool compare(struct strings *changes, const struct incoming *incoming,
                    enum commit from, enum commit to)
{
    return GIT(INTO(changes), "diff-tree", "-r", "-z", "--no-renames",
               incoming->commits[from], incoming->commits[to]);
}

static void add_entry(struct text *entries, enum side side,
                      char *const change[2])
{
    struct strings words = {0};

    strings_split(&words, change[0] + 1, " ");
    text_printf(entries, "%s %s\t", words.items[side], words.items[2 + side]);
    text_append(entries, change[1], strlen(change[1]) + 1);
    strings_free(&words);
}

static bool enter(const char *index, const struct text *entries)
{
    char *list = format("%s.entries", index);
    struct git_options options = {.index = index, .input = list};
    int error = text_save(entries, list);
    bool entered = error == 0
                       ? GIT(options, "update-index", "-z", "--index-info")
                       : complain(list, error);

    free(list);
    return entered;
}

static bool lay_out(const struct incoming *incoming, enum side side,
                    const struct strings *changes)
{
    char *index = format("%s/%d.index", incoming->folder, (int)side);
    char *prefix = laid_out(incoming, side, "");
    struct text entries = {0};

    for (size_t i = 0; i < changes->count; i += 2) {
        add_entry(&entries, side, &changes->items[i]);
    }
    bool laid = enter(index, &entries) &&
                GIT((struct git_options){.index = index}, "checkout-index",
                    "--all", "--prefix", prefix);

    text_free(&entries);
    free(prefix);
    free(index);
    return laid;
}

static void choose(struct strings *chosen, struct incoming *incoming,
                   const struct strings *changes, bool answers)
{
    for (size_t i = 0; i + 1 < changes->count; i += 2) {
        if (is_answer(incoming->answers, changes->items[i + 1]) == answers) {
            STRINGS_ADD(chosen, changes->items[i], changes->items[i + 1]);
            strings_add(&incoming->paths, changes->items[i + 1]);
        }
    }
}

static bool copy(const char *from, const char *to)
{
    int error = save_copy(from, to);

    return error == 0 || complain(to, error);
}

/** It is made in a copy, so that no kill leaves git's own index locked. */
static bool prepare_index(struct incoming *incoming,
                          const struct strings *changes)
{
    char *index = format("%s/index", incoming->folder);
    struct strings place = {0};
    struct strings staged = {0};
    struct text entries = {0};
    bool prepared = GIT(INTO(&place), "rev-parse", "--git-path", "index") &&
                    GIT(INTO(&staged), "diff-index", "--cached", "--name-only",
                        "-z", incoming->commits[HEAD]);

    /* What the learner has staged is work too, and may be nowhere else. */
    for (size_t i = 0; i + 1 < changes->count; i += 2) {
        if (!strings_contain(&staged, changes->items[i + 1])) {
            add_entry(&entries, AFTER, &changes->items[i]);
        }
    }
    text_add(&incoming->index, place.count > 0 ? place.items[0] : "");
    prepared = prepared && copy(incoming->index.bytes, index) &&
               enter(index, &entries);
    text_free(&entries);
    strings_free(&staged);
    strings_free(&place);
    free(index);
    return prepared;
}

static bool is_way_clear(const struct incoming *incoming)
{
    bool is_clear = true;

    for (size_t i = 0; i < incoming->paths.count; i++) {
        const char *path = incoming->paths.items[i];

        if (!is_answer(incoming->answers, path) && is_edited(incoming, path)) {
            fprintf(stderr,
                    "The update would change or move %s, which you have "
                    "edited. Commit your change, or undo it.\n",
                    path);
            is_clear = false;
        }
    }
    return is_clear;
}

/** An answer goes by its stubs, whatever the learner has committed of it. */
bool incoming_prepare(struct incoming *incoming)
{
    struct strings merged = {0};
    struct strings published = {0};
    struct strings chosen = {0};
    bool prepared =
        compare(&merged, incoming, HEAD, TARGET) &&
        compare(&published, incoming, BASE, UPSTREAM) &&
        GIT(INTO(&incoming->renames), "diff-tree", "-r", "-z",
            "--find-renames=60%", "--diff-filter=R", "--name-status",
            incoming->commits[BASE], incoming->commits[UPSTREAM], "--",
            "exercises/*/README.md");

    choose(&chosen, incoming, &merged, false);
    choose(&chosen, incoming, &published, true);
    prepared = prepared && lay_out(incoming, BEFORE, &chosen) &&
               lay_out(incoming, AFTER, &chosen) &&
               prepare_index(incoming, &merged) && is_way_clear(incoming);
    strings_free(&chosen);
    strings_free(&published);
    strings_free(&merged);
    return prepared;
}

static bool move(const char *from, const char *to)
{
    for (const char *at = to; (at = strchr(at, '/')) != NULL; at++) {
        char *folder = format("%.*s", (int)(at - to), to);

        mkdir(folder, 0777);
        free(folder);
    }
    return rename(from, to) == 0 || complain(to, -errno);
}

/** Removes the folders above `path` for as long as they are empty. */
static void prune(const char *path)
{
    char *folder = folder_of(path, 1);

    if (*folder != '\0' && rmdir(folder) == 0) {
        prune(folder);
    }
    free(folder);
}

static bool remove_old(struct incoming *incoming, const char *path)
{
    if (is_in(incoming, AFTER, path) || is_edited(incoming, path)) {
        return true;
    }
    bool removed =
        !is_file(path) || unlink(path) == 0 || complain(path, -errno);

    prune(path);
    return removed;
}

/** Returns the exercise's name, if `path` is a README that only `side` has. */
static char *exercise_only_in(const struct incoming *incoming, enum side side,
                              const char *path)
{
    return fnmatch("exercises/[0-9]*-*-*/README.md", path, FNM_PATHNAME) == 0 &&
                   !is_in(incoming, side == BEFORE ? AFTER : BEFORE, path)
               ? parent_name(path)
               : NULL;
}

/**
 * Returns a new name: the new exercise with its title, or else with its task.
 * Its number proves nothing, since another exercise may have been given that.
 */
static char *successor_of(const struct incoming *incoming, const char *readme,
                          const char *name)
{
    const struct strings *renames = &incoming->renames;

    for (size_t i = 0; i < incoming->paths.count; i++) {
        char *new = exercise_only_in(incoming, AFTER, incoming->paths.items[i]);

        if (new != NULL &&
            strcmp(new + NUMBER_LENGTH, name + NUMBER_LENGTH) == 0) {
            return new;
        }
        free(new);
    }
    for (size_t i = 0; i + 2 < renames->count; i += 3) {
        if (strcmp(renames->items[i + 1], readme) == 0) {
            return parent_name(renames->items[i + 2]);
        }
    }
    return NULL;
}

/** The book's files have gone from a renamed folder, so the rest is work. */
static bool follow_rename(struct incoming *incoming, const char *readme)
{
    char *old = exercise_only_in(incoming, BEFORE, readme);
    char *new = old != NULL ? successor_of(incoming, readme, old) : NULL;
    char *folder = folder_of(readme, 1);
    struct strings files = {0};
    bool moved = true;

    if (new != NULL) {
        find_paths(&files, folder, "*");
    }
    for (size_t i = 0; i < files.count && moved; i++) {
        char *to = format("exercises/%s/%s", new, file_name(files.items[i]));

        if (!exists(to) || matches(incoming, AFTER, to)) {
            moved = move(files.items[i], to);
            prune(readme);
        }
        free(to);
    }
    strings_free(&files);
    free(folder);
    free(new);
    free(old);
    return moved;
}

static const char *fate_of(const struct incoming *incoming, const char *work)
{
    if (!is_in(incoming, AFTER, work)) {
        return "is no longer a part of the book";
    }
    return is_in(incoming, BEFORE, work)
               ? "has a newer stub, which `learn reset` would give you"
               : "is your work, in the exercise's new folder";
}

static bool place_new(struct incoming *incoming, const char *path)
{
    if (is_edited(incoming, path)) {
        text_printf(&incoming->news, "  %s %s.\n", path,
                    fate_of(incoming, path));
        return true;
    }
    char *version = laid_out(incoming, AFTER, path);
    bool placed = !is_file(version) || move(version, path);

    free(version);
    return placed;
}

bool incoming_install(struct incoming *incoming)
{
    bool (*const passes[])(struct incoming *, const char *) = {
        remove_old, follow_rename, place_new};
    char *index = format("%s/index", incoming->folder);
    bool installed = true;

    for (size_t pass = 0; pass < sizeof passes / sizeof *passes; pass++) {
        for (size_t i = 0; i < incoming->paths.count && installed; i++) {
            installed = passes[pass](incoming, incoming->paths.items[i]);
        }
    }
    /* This fails for any file that is edited, and notes the others' times. */
    GIT(((struct git_options){.index = index, .may_fail = true}),
        "update-index", "-q", "--refresh");
    installed = installed && copy(index, incoming->index.bytes) &&
                GIT(INTO(NULL), "update-ref", "-m", "learn update", "HEAD",
                    incoming->commits[TARGET], incoming->commits[HEAD]);
    free(index);
    return installed;
}

void incoming_free(struct incoming *incoming)
{
    strings_free(&incoming->paths);
    strings_free(&incoming->renames);
    text_free(&incoming->news);
    text_free(&incoming->index);
}
