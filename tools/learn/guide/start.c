/* `learn start`: the reader's first sight of the book, on one screen. */
#include "commands.h"

#include "bookmark.h"
#include "hearing.h"
#include "own_files.h"
#include "progress.h"
#include "show.h"
#include "terminal.h"
#include "toolchain.h"

#include <stdio.h>

/** Runs the program of chapter 4, which is the puzzle on the book's loop. */
static bool show_books_order(void)
{
    const char *argv[] = {BUILD_FOLDER "/bin/04-next-tick", "--simulate", NULL};
    struct child child;
    bool ran = child_run(&child, argv, (struct child_options){0}) == 0 &&
               child_succeeded(&child);

    if (!ran) {
        fprintf(stderr, "learn: %s does not run. Has it been built?\n%s", *argv,
                text_string(&child.errors));
    } else {
        puts("The book's event loop, written in C, has just run it. Like Node, "
             "it printed:\n");
        for (size_t i = 0; i + 1 < child.output.length; i++) {
            putchar(child.output.bytes[i] == '\n' ? ' '
                                                  : child.output.bytes[i]);
        }
        puts("\n");
    }
    child_free(&child);
    return ran;
}

static void show_own_order(struct witnesses *list)
{
    const struct verdict *testimony = &list->items[0].testimony;
    struct own_loop loop = {0};

    own_loop_take(&loop, list->items[0].step);
    hold_interrupts();
    first_to_disagree(&loop, list, HASTY);
    release_interrupts();
    if (testimony->passed) {
        puts("So does the loop that you wrote for chapter 0.");
    } else if (testimony->ran) {
        printf("Your loop prints only this so far: %.40s\n",
               text_string(&testimony->summary));
    } else {
        puts("Your loop does not run so far. The check will say why.");
    }
    own_loop_free(&loop);
}

static void show_way_in(const struct exercise *next)
{
    printf("\nYour %s exercise is %s: %s.\n",
           stands_alone(next) ? "first" : "next", next->name, next->title);
    show_whereabouts(next);
    printf("  Check:     %s watch (it shows the task, and grades every save)\n",
           own_command());
    offer_warm_ups(next);
}

int run_start(const struct request *request)
{
    const struct exercise *next = next_unsolved(request->catalog, NULL);
    struct witnesses list = {0};
    struct text puzzle = {0};

    witnesses_add(&list, request->catalog->exercises);
    if (list.count == 0) {
        return run_show(request);
    }
    add_program_of(&puzzle, list.items);
    printf("\nIn what order does this print the numbers from 1 to 9?\n\n%s\n",
           puzzle.bytes);
    bool ran = show_books_order();

    show_own_order(&list);
    if (next != NULL) {
        show_way_in(next);
    } else {
        show_all_solved();
    }
    text_free(&puzzle);
    witnesses_free(&list);
    return ran ? 0 : EXIT_NOT_GRADED;
}
