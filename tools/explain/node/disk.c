/*
 * The disk that a puzzle sees: itself, and the regular files under its own
 * folder or the working one, unless they are hidden. Nothing is ever written.
 */
#include "node/node.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>

enum {
    DIRECTORY_SIZE = 4096
};

static bool contains(const char *directory, const char *path)
{
    return same_text(directory, "/") ||
           (starts_with(path, directory) &&
            strchr("/", path[strlen(directory)]) != NULL);
}

/** Follows every link, so that none can lead outside. False if it is absent. */
static bool find_real(struct puzzle *puzzle, const char *path,
                      char real[PATH_MAX])
{
    struct text bytes = arena_text(&puzzle->arena);

    build_utf8(&bytes, path);
    return strlen(text_string(&bytes)) == bytes.length &&
           realpath(text_string(&bytes), real) != NULL;
}

/** Returns what follows `folder` in `path`, or NULL if it is not inside. */
static const char *part_under(const char *folder, const char *path)
{
    if (!contains(folder, path)) {
        return NULL;
    }
    path += strlen(folder);
    return path + (*path == '/');
}

static bool is_hidden(const char *part)
{
    return part != NULL && (*part == '.' || strstr(part, "/.") != NULL);
}

/**
 * Returns a path from the working folder, or else from the puzzle's; or NULL if
 * it is under neither. The user chose those two, so they may be hidden.
 */
static const char *shorten(struct puzzle *puzzle, const char *path,
                           bool is_real)
{
    const char *folders[] = {puzzle->directory,
                             directory_of(&puzzle->arena, puzzle->path)};
    const char *part = NULL;
    char real[PATH_MAX];

    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        const char *found = !is_real ? part_under(folders[i], path)
                            : find_real(puzzle, folders[i], real)
                                ? part_under(real, path)
                                : NULL;

        part =
            found != NULL && (part == NULL || is_hidden(part)) ? found : part;
    }
    return part;
}

static void load_real(struct vm *vm, struct disk_file *file, const char *path)
{
    struct puzzle *puzzle = run_of(vm)->puzzle;
    struct text bytes = arena_text(&puzzle->arena);
    char real[PATH_MAX];
    struct stat status;
    const char *name = find_real(puzzle, path, real) && stat(real, &status) == 0
                           ? shorten(puzzle, real, true)
                           : NULL;

    if (name == NULL) {
        return;
    }
    if (is_hidden(name) || is_hidden(shorten(puzzle, path, false))) {
        if (puzzle->setting.assumes_files) {
            return;
        }
        refuse(vm, "reading '%s', which is hidden or leads to what is,",
               file->path);
    }
    file->exists = true;
    file->size = (size_t)status.st_size;
    if (S_ISDIR(status.st_mode)) {
        return;
    }
    if (!S_ISREG(status.st_mode) || status.st_size > MAX_FILE_BYTES) {
        refuse(vm, "'%s', which is not a regular file of up to %d MB,",
               file->path, MAX_FILE_BYTES / (1024 * 1024));
    }
    int error = text_load(&bytes, real);

    if (error < 0) {
        refuse(vm, "'%s', which cannot be read (%s),", file->path,
               strerror(-error));
    }
    file->bytes = text_string(&bytes);
    file->size = bytes.length;
    note_reading(puzzle, from_utf8(&vm->arena, name, strlen(name)));
}

static void look_up(struct vm *vm, struct disk_file *file)
{
    const struct puzzle *puzzle = run_of(vm)->puzzle;
    const char *path = join_paths(&vm->arena, puzzle->directory, file->path);
    const char *folder = directory_of(&vm->arena, puzzle->path);

    if (same_text(path, puzzle->path)) {
        *file = (struct disk_file){file->path, puzzle->bytes, puzzle->size,
                                   .exists = true};
    } else if (contains(path, folder) || contains(path, puzzle->directory)) {
        *file = (struct disk_file){file->path, NULL, DIRECTORY_SIZE,
                                   .exists = true};
    } else if (puzzle->setting.has_disk) {
        load_real(vm, file, path);
    }
    if (!file->exists && puzzle->setting.has_disk) {
        load_real(vm, file, join_paths(&vm->arena, folder, file->path));
        file->is_elsewhere = file->exists;
    }
    if (!file->exists && puzzle->setting.assumes_files) {
        file->bytes = ends_with(path, ".json") ? "{}" : "(the file's contents)";
        file->size = strlen(file->bytes);
        file->exists = file->is_assumed = true;
    }
}

const struct disk_file *find_file(struct vm *vm, const char *path)
{
    struct puzzle *puzzle = run_of(vm)->puzzle;
    struct disk_file *file = puzzle->files;
    size_t count = 0;

    spend(vm, 1000);
    for (; file != NULL && !same_text(file->path, path); file = file->older) {
        spend(vm, 1);
        count++;
    }
    if (count >= MAX_FILES) {
        exceed(vm, "files", MAX_FILES);
    }
    if (file == NULL) {
        file = arena_new(&puzzle->arena, sizeof *file);
        file->path = arena_printf(&puzzle->arena, "%.*s", PATH_MAX, path);
        if (*path != '\0') {
            look_up(vm, file);
        }
        file->older = puzzle->files;
        puzzle->files = file;
    }
    arena_charge(&vm->arena, file->size);
    return file;
}

const char *path_on_disk(struct vm *vm, const struct disk_file *file)
{
    struct run *run = run_of(vm);

    APPEND(&vm->arena, &run->files, ((struct open_file){file, 0}));
    return arena_printf(&vm->arena, "%zu", run->files.count - 1);
}

static int disk_open(void *context, const char *path)
{
    const struct run *run = context;
    int fd = (int)strtol(path, NULL, 10);

    return run->files.items[fd].file->exists ? fd : -ENOENT;
}

static int64_t disk_fstat(void *context, int fd)
{
    return (int64_t)((struct run *)context)->files.items[fd].file->size;
}

static int64_t disk_stat(void *context, const char *path)
{
    int fd = disk_open(context, path);

    return fd < 0 ? fd : disk_fstat(context, fd);
}

static int64_t disk_read(void *context, int fd, char *bytes, size_t length)
{
    struct open_file *open = &((struct run *)context)->files.items[fd];
    size_t left = open->file->size - open->offset;

    if (open->file->bytes == NULL) {
        return -EISDIR;
    }
    length = length < left ? length : left;
    memcpy(bytes, open->file->bytes + open->offset, length);
    open->offset += length;
    return (int64_t)length;
}

static int disk_close(void *context, int fd)
{
    (void)context;
    (void)fd;
    return 0;
}

struct disk run_disk(struct run *run)
{
    return (struct disk){disk_stat, disk_open,  disk_fstat,
                         disk_read, disk_close, run};
}
