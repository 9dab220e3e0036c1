/* `learn export`: the learner's loop, as a folder that compiles by itself. */
#include "commands.h"

#include "export_headers.h"
#include "lines.h"
#include "own_files.h"
#include "show.h"
#include "toolchain.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Its program prints the nine numbers, on its own stage and every later one. */
static const char puzzle_chapter[] = "04-next-tick";

static const char makefile[] =
    "CFLAGS = -g -Wall\n\n"
    "loop: *.c *.h\n"
    "\t$(CC) $(CFLAGS) $(LDFLAGS) -o loop *.c -pthread -lm\n\n"
    "run: loop\n\t./loop\n\n"
    "clean:\n\trm -f loop\n\n"
    ".PHONY: run clean\n";

struct parcel {
    const char *folder;
    const char *stage;
    int error; /* The first; after one, nothing more is written. */
    struct exported_headers headers;
};

/** The stage with most of the learner's files, and of those the latest. */
static const char *best_stage(const struct own_loop *loop,
                              const struct strings *stages)
{
    const char *best = puzzle_chapter;
    size_t most = 0;

    for (size_t i = 0; i < stages->count; i++) {
        struct strings files = {0};

        list_own_files(&files, loop, stages->items[i]);
        if (strcmp(stages->items[i], puzzle_chapter) >= 0 &&
            files.count >= most) {
            best = stages->items[i];
            most = files.count;
        }
        strings_free(&files);
    }
    return best;
}

/** A folder that is there already will do only if it is empty. */
static int claim_folder(const char *path)
{
    if (mkdir(path, 0777) == 0) {
        return 0;
    }
    DIR *folder = errno == EEXIST ? opendir(path) : NULL;
    int error = folder != NULL ? 0 : -errno;

    for (struct dirent *entry; folder && (entry = readdir(folder)) != NULL;) {
        error = is_among(entry->d_name, ". ..") ? error : -EEXIST;
    }
    if (folder != NULL) {
        closedir(folder);
    }
    return error;
}

static void pack(struct parcel *parcel, const char *name, const char *text)
{
    char *path = format("%s/%s", parcel->folder, name);

    parcel->error = parcel->error < 0 ? parcel->error : save_string(text, path);
    free(path);
}

static void pack_files(struct parcel *parcel, const char *folder,
                       const char *pattern)
{
    struct strings paths = {0};

    find_paths(&paths, folder, pattern);
    for (size_t i = 0; i < paths.count && parcel->error == 0; i++) {
        char *path = format("%s/%s", parcel->folder, file_name(paths.items[i]));

        parcel->error = save_copy(paths.items[i], path);
        free(path);
    }
    strings_free(&paths);
}

static void pack_readme(struct parcel *parcel, const struct own_loop *loop)
{
    const struct strings *headers = &parcel->headers.names;
    struct text rows = {0};

    for (size_t i = 0; i < loop->count; i++) {
        const struct exercise *step = loop->pieces[i].step;

        if (runs_on(&loop->pieces[i], parcel->stage)) {
            text_printf(&rows, "- `%s`: %s (%s)\n", step->file, step->title,
                        step->name);
        }
    }
    for (size_t i = 0; i < headers->count; i++) {
        text_printf(&rows, "- `%s`: a header of your own\n", headers->items[i]);
    }
    char *readme = format(
        "# Your event loop\n\n"
        "Node's event loop in C, as it stands in chapter %d of Loopbook.\n\n"
        "```sh\nmake run   # or: cc *.c -pthread -lm && ./a.out\n```\n\n"
        "That runs `main.c`, a Node puzzle that prints the numbers\n"
        "9 5 8 1 4 7 3 6 2. `./loop --trace` shows each turn. Put a program of "
        "your own\nin its place, and begin with `runtime.h`.\n\n"
        "## Your files\n\n%s\n"
        "## The book's files\n\n"
        "All the other `.c` and `.h` files, under the terms in `LICENSE`.\n",
        chapter_of(parcel->stage),
        rows.length > 0 ? rows.bytes : "None yet: no build step has passed.\n");

    pack(parcel, "README.md", readme);
    free(readme);
    text_free(&rows);
}

static void pack_loop(struct parcel *parcel, const struct own_loop *loop)
{
    char *stage = stage_path(parcel->stage, "");
    char *puzzle = stage_path(puzzle_chapter, "");
    struct text chooser = own_backend_chooser(loop, parcel->stage);

    pack_files(parcel, stage, "*.[ch]");
    pack_files(parcel, puzzle, "main.c");
    pack_files(parcel, PROJECT_FOLDER, "LICENSE");
    for (size_t i = 0; i < loop->count; i++) {
        if (parcel->error == 0 && runs_on(&loop->pieces[i], parcel->stage)) {
            parcel->error = export_piece(&parcel->headers, &loop->pieces[i],
                                         parcel->folder);
        }
    }
    if (chooser.length > 0) {
        pack(parcel, BACKEND_CHOOSER, chooser.bytes);
    }
    pack(parcel, "Makefile", makefile);
    pack_readme(parcel, loop);
    text_free(&chooser);
    free(puzzle);
    free(stage);
}

static void show_parcel(const struct parcel *parcel,
                        const struct own_loop *loop, const char *typed)
{
    struct strings files = {0};
    struct verdict note = {0};
    struct text words = {0};
    struct text command = {0};

    list_own_files(&files, loop, parcel->stage);
    add_series(&words, &files);
    verdict_say(&note, "Yours", files.count > 0 ? words.bytes : "nothing yet");
    if (files.count < loop->count) {
        verdict_say(&note, "Left out",
                    "your versions of files that the book writes more than "
                    "once, such as run.c, other than this chapter's. They are "
                    "still in exercises/.");
    }
    text_add(&command, *typed == '-' ? "./" : "");
    add_shell_word(&command, typed);
    printf("Your loop is in %s, as it stands in chapter %d.\n%s"
           "  Try it:    cd %s && cc *.c -pthread -lm && ./a.out\n",
           typed, chapter_of(parcel->stage), note.body.bytes, command.bytes);
    text_free(&command);
    text_free(&words);
    verdict_free(&note);
    strings_free(&files);
}

int run_export(const struct request *request)
{
    const char *typed = request->operands.items[0];
    char *folder = typed_path(typed);
    struct strings stages = list_stages();
    struct own_loop loop = own_loop_gather(request->catalog);
    struct parcel parcel = {.folder = folder,
                            .stage = best_stage(&loop, &stages),
                            .error = claim_folder(folder)};

    warn_of_absences(request->catalog, &loop);
    pack_loop(&parcel, &loop);
    if (parcel.error == -EEXIST) {
        fprintf(stderr,
                "%s already exists, and nothing in it was changed. "
                "Name a new folder.\n",
                typed);
    } else if (parcel.error < 0) {
        fprintf(stderr, "Cannot export to %s: %s\n", typed,
                strerror(-parcel.error));
    } else {
        show_parcel(&parcel, &loop, typed);
    }
    strings_free(&parcel.headers.paths);
    strings_free(&parcel.headers.names);
    own_loop_free(&loop);
    strings_free(&stages);
    free(folder);
    return parcel.error < 0;
}
