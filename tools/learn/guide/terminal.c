#include "terminal.h"

#include <poll.h>
#include <signal.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

static struct termios found_modes;
static struct termios key_modes;
static volatile sig_atomic_t modes_changed;
static volatile sig_atomic_t holding;
static volatile sig_atomic_t held_signal;
static bool input_has_ended;

static bool has_screen(void)
{
    const char *kind = getenv("TERM");

    return isatty(STDOUT_FILENO) && (kind == NULL || strcmp(kind, "dumb") != 0);
}

static bool has_colour(void)
{
    const char *refusal = getenv("NO_COLOR");

    return has_screen() && (refusal == NULL || *refusal == '\0');
}

void paint(enum style style, const char *format, ...)
{
    bool styled = has_colour();
    va_list arguments;

    if (styled) {
        printf("\033[%dm", (int)style);
    }
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
    fputs(styled ? "\033[0m" : "", stdout);
}

void new_screen(void)
{
    fputs(has_screen() ? "\033[H\033[2J" : "\n", stdout);
}

static void handle(int number, void (*handler)(int))
{
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};

    sigemptyset(&action.sa_mask);
    sigaction(number, &action, NULL);
}

static void on_interrupt(int number)
{
    if (holding) {
        held_signal = number;
        return;
    }
    keys_end();
    handle(number, SIG_DFL);
    raise(number);
}

/** The shell put its own modes back while we were suspended. */
static void on_resume(int number)
{
    (void)number;
    if (modes_changed) {
        tcsetattr(STDIN_FILENO, TCSANOW, &key_modes);
    }
}

void catch_interrupts(void)
{
    const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};

    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        struct sigaction found;

        /* Whoever started us may want one ignored, as nohup does. */
        if (sigaction(numbers[i], NULL, &found) != 0 ||
            found.sa_handler != SIG_IGN) {
            handle(numbers[i], on_interrupt);
        }
    }
    handle(SIGXFSZ,
           SIG_IGN); /* The write fails instead, and can be reported. */
}

void hold_interrupts(void)
{
    holding++;
}

void release_interrupts(void)
{
    if (--holding == 0 && held_signal != 0) {
        raise(held_signal);
    }
}

void keys_begin(void)
{
    if (tcgetattr(STDIN_FILENO, &found_modes) != 0) {
        return;
    }
    key_modes = found_modes;
    key_modes.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
    key_modes.c_cc[VMIN] = 1;
    key_modes.c_cc[VTIME] = 0;
    modes_changed = true;
    tcsetattr(STDIN_FILENO, TCSANOW, &key_modes);
    handle(SIGCONT, on_resume);
}

int read_key(int ms)
{
    struct pollfd input = {.fd = input_has_ended ? -1 : STDIN_FILENO,
                           .events = POLLIN};
    unsigned char key = 0;

    fflush(stdout);
    if (poll(&input, 1, ms) > 0 && read(STDIN_FILENO, &key, 1) <= 0) {
        input_has_ended = true;
        return modes_changed ? 'q' : 0; /* A terminal that ends has gone. */
    }
    return key;
}

void keys_end(void)
{
    if (modes_changed) {
        modes_changed = false;
        tcsetattr(STDIN_FILENO, TCSANOW, &found_modes);
    }
}
