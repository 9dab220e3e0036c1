#include "places.h"

#include "lines.h"
#include "toolchain.h"

#include <errno.h>
#include <ftw.h>
#include <glob.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    LARGEST_PLAIN_FILE = 1 << 20
};

static char started_in[PATH_MAX];

bool is_same_file(const char *one, const char *other)
{
    struct stat first;
    struct stat second;

    return stat(one, &first) == 0 && stat(other, &second) == 0 &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

char *locate_program(const char *program)
{
    const char *search = getenv("PATH");
    struct strings folders = {0};
    char *found = strchr(program, '/') ? realpath(program, NULL) : NULL;

    strings_split(&folders, search != NULL ? search : "", ":");
    for (size_t i = 0; i < folders.count && found == NULL; i++) {
        char *path = format("%s/%s", folders.items[i], program);

        found = access(path, X_OK) == 0 ? realpath(path, NULL) : NULL;
        free(path);
    }
    strings_free(&folders);
    return found;
}

/** A program that was copied out by itself still serves its own folder. */
static bool is_in_another_build(const char *program)
{
    char *path = locate_program(program);

    if (path == NULL) {
        return false;
    }
    char *build = format("%.*s..", (int)(file_name(path) - path), path);
    char *mark = format("%s/CMakeCache.txt", build);
    bool is_other = exists(mark) && !is_same_file(build, BUILD_FOLDER);

    free(mark);
    free(build);
    free(path);
    return is_other;
}

void enter_root(const char *program)
{
    const char *root = getenv("LOOPBOOK_ROOT");

    if (is_in_another_build(program)) {
        fputs("This folder was copied or moved, and its build/ still belongs "
              "to\n" PROJECT_FOLDER ". Nothing was touched.\n"
              "Your work is all in exercises/, so make a new build/ here:\n\n"
              "  rm -rf build && cmake --workflow --preset start\n",
              stderr);
        exit(2);
    }
    if (getcwd(started_in, sizeof started_in) == NULL) {
        *started_in = '\0';
    }
    root = root != NULL ? root : PROJECT_FOLDER;
    if (chdir(root) != 0) {
        fprintf(stderr, "Cannot enter %s: %s\n", root, strerror(errno));
        exit(2);
    }
}

const char *starting_folder(void)
{
    return started_in;
}

char *typed_path(const char *typed)
{
    return *typed == '/' ? format("%s", typed)
                         : format("%s/%s", started_in, typed);
}

char *state_path(const char *name, const char *suffix)
{
    const char *folder =
        getenv("LOOPBOOK_ROOT") != NULL ? ".learn" : BUILD_FOLDER "/learn";

    mkdir(folder, 0777);
    return format("%s/%s%s", folder, name, suffix);
}

char *cache_path(uint64_t key, const char *suffix)
{
    /* Many learners may share one book that none of them can write to. */
    char *folder = access(BUILD_FOLDER, W_OK) == 0
                       ? format("%s", BUILD_FOLDER "/learn-cache")
                       : state_path("cache", "");
    char *path = format("%s/%016" PRIx64 "%s", folder, key, suffix);

    mkdir(folder, 0777);
    free(folder);
    return path;
}

char *stage_path(const char *stage, const char *file)
{
    return format("%s/chapters/%s%s%s", BUILD_FOLDER, stage, *file ? "/" : "",
                  file);
}

void find_paths(struct strings *paths, const char *folder, const char *pattern)
{
    struct text escaped = {0};
    glob_t found;

    for (; *folder != '\0'; folder++) {
        text_printf(&escaped, "%s%c", strchr("*?[\\", *folder) ? "\\" : "",
                    *folder);
    }
    text_printf(&escaped, "/%s", pattern);
    if (glob(escaped.bytes, 0, NULL, &found) == 0) {
        for (size_t i = 0; i < found.gl_pathc; i++) {
            strings_add(paths, found.gl_pathv[i]);
        }
        globfree(&found);
    }
    text_free(&escaped);
}

char *parent_name(const char *path)
{
    char *folder = folder_of(path, 1);
    char *name = format("%s", file_name(folder));

    free(folder);
    return name;
}

char *folder_of(const char *path, int levels)
{
    size_t length = strlen(path);

    while (levels > 0 && length > 0) {
        levels -= path[--length] == '/';
    }
    return format("%.*s", (int)length, path);
}

char *whole_path(const char *path)
{
    char here[PATH_MAX];

    return *path == '/' || getcwd(here, sizeof here) == NULL
               ? format("%s", path)
               : format("%s/%s", here, path);
}

bool is_within(const char *path, const char *folder)
{
    char *inner = realpath(path, NULL);
    char *outer = realpath(folder, NULL);
    const char *rest = inner && outer ? after_prefix(inner, outer) : NULL;
    bool within = rest != NULL && (*rest == '/' || *rest == '\0');

    free(outer);
    free(inner);
    return within;
}

bool exists(const char *path)
{
    return access(path, F_OK) == 0;
}

struct text load_clean(const char *path)
{
    struct text text = {0};

    text_load(&text, path);
    text_normalize(&text);
    return text;
}

const char *load_plain(struct text *text, const char *path)
{
    struct stat status;

    if (lstat(path, &status) != 0) {
        return strerror(errno);
    }
    if (!S_ISREG(status.st_mode) || status.st_size > LARGEST_PLAIN_FILE) {
        return "not a plain file of at most 1 MB";
    }
    int error = text_load(text, path);

    text_normalize(text);
    return error < 0 ? strerror(-error) : NULL;
}

int save_string(const char *string, const char *path)
{
    struct text text = {0};

    text_add(&text, string);
    int error = text_save(&text, path);

    text_free(&text);
    return error;
}

int save_copy(const char *from, const char *path)
{
    struct text bytes = {0};
    int error = text_load(&bytes, from);

    error = error < 0 ? error : text_save(&bytes, path);
    text_free(&bytes);
    return error;
}

static int remove_entry(const char *path, const struct stat *status, int kind,
                        struct FTW *position)
{
    (void)status;
    (void)kind;
    (void)position;
    return remove(path);
}

void remove_folder(const char *path)
{
    nftw(path, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}
