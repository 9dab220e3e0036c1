#include "sample.h"

static void report(struct runtime *runtime, const struct file_result *result,
                   void *label)
{
    (void)result;
    console_log(runtime, "%s", (char *)label);
}

static struct file_task then_say(char *label)
{
    return (struct file_task){report, label, label};
}

static void after_stat(struct runtime *runtime,
                       const struct file_result *result, void *context)
{
    (void)context;
    MUST(read_file(runtime, "/dev/null", then_say("second")));
    report(runtime, result, "stat");
}

static void count(struct runtime *runtime, void *context)
{
    int turn = (int)runtime->loop.core.turn;

    (void)context;
    console_log(runtime, "%d", turn);
    if (turn < 5) {
        MUST(set_immediate(runtime, (struct task){.run = count}));
    }
}

void script(struct runtime *runtime, void *context)
{
    (void)context;
    MUST(set_immediate(runtime, (struct task){.run = count}));
    MUST(read_file(runtime, "/dev/null", then_say("first")));
    MUST(read_file(runtime, "", then_say("missing")));
    MUST(files_stat(&runtime->files, "/dev/null",
                    (struct file_task){.run = after_stat}));
}
