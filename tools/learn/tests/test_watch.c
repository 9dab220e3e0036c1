/* Runs `learn` on a pseudo-terminal, and types at it. */
#include "catalog.h"
#include "fixture.h"
#include "lines.h"

#include <fcntl.h>
#include <glob.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

enum {
    PATIENCE_MS = 30000
};

static int keyboard; /* The terminal's outer end. */
static int terminal;
static pid_t learn;

static void open_terminal(void)
{
    keyboard = posix_openpt(O_RDWR | O_NOCTTY);
    CHECK(keyboard >= 0 && grantpt(keyboard) == 0 && unlockpt(keyboard) == 0);
    terminal = open(ptsname(keyboard), O_RDWR | O_NOCTTY | O_CLOEXEC);
    CHECK(terminal >= 0);
}

static void launch(const char *command, const char *name)
{
    text_free(&printed);
    learn = fork();
    CHECK(learn >= 0);
    if (learn == 0) {
        /* A session's first terminal is the one whose Ctrl-C it hears. */
        setsid();
        int own = open(ptsname(keyboard), O_RDWR);

        close(keyboard);
        for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++) {
            dup2(own, fd);
        }
        execl(learn_program, "learn", command, name, (char *)NULL);
        _exit(127);
    }
}

static bool read_screen(int ms)
{
    char block[4096];

    if (poll(&(struct pollfd){.fd = keyboard, .events = POLLIN}, 1, ms) != 1) {
        return false;
    }
    ssize_t length = read(keyboard, block, sizeof block);

    CHECK(length > 0);
    text_append(&printed, block, (size_t)length);
    return true;
}

static void await(const char *words)
{
    while (!said(words)) {
        CHECK(read_screen(PATIENCE_MS));
    }
}

static void press(const char *keys)
{
    text_free(&printed);
    CHECK(write(keyboard, keys, strlen(keys)) > 0);
}

/** Returns the wait status, having checked that the terminal is sane. */
static int await_exit(void)
{
    struct termios modes;
    int status = 0;

    CHECK(waitpid(learn, &status, 0) == learn);
    while (read_screen(0)) {
    }
    CHECK(tcgetattr(terminal, &modes) == 0);
    CHECK((modes.c_lflag & ICANON) && (modes.c_lflag & ECHO));
    return status;
}

static void save_in_place(const char *path, const char *contents)
{
    FILE *file = fopen(path, "w");

    CHECK(file != NULL && fputs(contents, file) >= 0 && fclose(file) == 0);
}

/** Counts the line breaks after these words, which must have been said. */
static int lines_from(const char *words)
{
    const char *rest = strstr(text_string(&printed), words);
    int count = 0;

    CHECK(rest != NULL);
    while (rest != NULL && (rest = strchr(rest + 1, '\n')) != NULL) {
        count++;
    }
    return count;
}

static void grades_at_every_save(void)
{
    launch("watch", NULL);
    await("Dinner order");
    await("q quit");
    CHECK(lines_from("01-1-dinner-order/README.md") <= 5);
    press("h");
    await("Hint 1");
    save_in_place(ANSWER, "menu soup");
    await("\033[31mFAIL 01-1");
    solve(ANSWER);
    await("\033[32mPASS 01-1");
    await("compare with the solution");
    CHECK(!read_screen(200) && !said("01-9-timer-ties"));
    CHECK(said("Read on:") && said("show 01-9"));
    press("s");
    await("# Rule:");
    press("n");
    await("Timer ties");
    solve(TIES);
    await("PASS 01-9");
    save("exercises/mine.h", "#warning first\n");
    change(TIES, "#include", "#include \"../mine.h\"\n#include");
    await("#warning first");
    save("exercises/mine.h", "#error second\n");
    await("#error second");
    save(ANSWER, "a change of mind");
    await("FAIL 01-1");
    press("q");
    CHECK(await_exit() == 0);
}

/** Returns the process id that the learner's code writes once it is running. */
static pid_t await_learners_code(void)
{
    for (int waited = 0; !file_has("running", "\n"); waited += 10) {
        CHECK(waited < PATIENCE_MS);
        read_screen(10);
    }
    struct text text = load_clean("running");
    pid_t pid = (pid_t)strtol(text.bytes, NULL, 10);

    text_free(&text);
    return pid;
}

static void leaves_nothing_behind_on_control_c(void)
{
    glob_t found;

    launch("watch", "01-1");
    await("q quit");
    save(TIES, "#include <stdio.h>\n#include <unistd.h>\n"
               "void agenda_add(void) {\n"
               "FILE *file = fopen(\"../../running\", \"w\");\n"
               "fprintf(file, \"%d\\n\", getpid()); fclose(file); pause(); }");
    pid_t code = await_learners_code();

    press("\003");
    int status = await_exit();

    CHECK(WIFSIGNALED(status) && WTERMSIG(status) == SIGINT);
    CHECK(code > 0 && kill(code, 0) < 0);
    CHECK(glob(".learn/work-*", 0, NULL, &found) == GLOB_NOMATCH);
}

static void asks_before_a_reset(void)
{
    launch("reset", "01-9");
    await("[y/N]");
    press("\n");
    CHECK(await_exit() != 0 && file_has(TIES, "running"));
    launch("reset", "01-9");
    await("[y/N]");
    press("y\n");
    CHECK(await_exit() == 0 && !file_has(TIES, "running"));
    CHECK(file_has(TIES ".1.bak", "running"));
}

static void respects_no_color(void)
{
    setenv("NO_COLOR", "1", 1);
    launch("check", "01-1");
    await("Again:");
    await_exit();
    CHECK(said("FAIL") && !said("\033"));
}

int main(void)
{
    fixture_open();
    open_terminal();
    grades_at_every_save();
    leaves_nothing_behind_on_control_c();
    asks_before_a_reset();
    respects_no_color();
    fixture_close();
    return 0;
}
