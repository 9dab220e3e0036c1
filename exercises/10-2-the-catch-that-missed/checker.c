#include "checker.h"
#include "exercise.h"
#include "slow_jobs.h"

#include <string.h>

static struct slow_job *sites;
static int asked;

struct promise *fetch_from(struct runtime *runtime, const char *site)
{
    note("asking %s", site);
    expect(++asked <= 2, "at most two requests", "a third");
    return slow_job_start(runtime, &sites[strcmp(site, "main") != 0]);
}

static void call(struct runtime *runtime, void *jobs)
{
    sites = jobs;
    asked = 0;
    print_outcome(runtime, async_call(&runtime->promises, &download, NULL));
}

static void run(bool main_fails, bool mirror_fails)
{
    struct slow_job jobs[] = {{"main", 10, main_fails, NULL},
                              {"mirror", 20, mirror_fails, NULL}};
    int kept = run_and_count_kept(simulated(), (struct task){call, jobs, NULL});

    expect_number("objects never freed", kept, 0);
}

static void example(void)
{
    run(true, false);
    expect_example();
}

static void main_works(void)
{
    run(false, false);
    expect_output("asking main | fulfilled with main at 10");
}

static void both_fail(void)
{
    run(true, true);
    expect_output("asking main | asking mirror | rejected with mirror at 30");
}

const struct scenario scenarios[] = {
    {example, "when the main site fails, the mirror is tried",
     "main fails after 10 ms; the mirror takes 20"},
    {main_works, "when the main site answers, the mirror is left alone",
     "main answers after 10 ms"},
    {both_fail, "when the mirror fails too, the call is rejected",
     "both sites fail"},
    {0}};
