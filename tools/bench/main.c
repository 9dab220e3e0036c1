/** @file
 * The benchmark's command line, and its list of workloads.
 */
#include "tables.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MILLION = 1000000,
    STEADY_STEPS = 5000000,
    QUICK_DIVISOR = 100,
    SMALL_DIVISOR = 10
};

static const struct workload workloads[] = {
    {"timers", MILLION, .cancels_half = true, .scales = true,
     .peers = {[LIBUV] = true, [LIBEV] = true}},
    {"turn", MILLION, .peers = {[LIBUV] = true, [EPOLL] = true}},
    {"echo", MILLION / 5, .peers = {[LIBUV] = true, [EPOLL] = true}},
    {"pool", MILLION, .peers = {[LIBUV] = true}},
    {"ticks", MILLION, .scales = true, .peers = {[NODE] = true}},
    {"promises", MILLION, .scales = true, .peers = {[NODE] = true}},
    {"chain", STEADY_STEPS, .peers = {[NODE] = true}},
    {"await", STEADY_STEPS, .peers = {[NODE] = true}},
    {"immediates", MILLION, .scales = true, .peers = {[NODE] = true}},
    {"sockets", MILLION / 5, .peers = {[NODE] = true}},
    {"http", MILLION / 20, .is_bridged = true, .peers = {[NODE] = true}},
    {"imm-chain", MILLION, .is_bridged = true, .peers = {[NODE] = true}},
};

#define WORKLOADS (sizeof workloads / sizeof *workloads)

/** What the command line asks for. */
struct request {
    struct method method;
    size_t divisor;
    bool tab_separated;
    bool any_named;
    bool named[WORKLOADS];
};

static void print_usage(FILE *to)
{
    fputs("usage: bench [flag...] [workload...]\n"
          "  --tsv    print only: workload, peer, its time divided by ours\n"
          "  --cpu    compare CPU time, which a busy machine disturbs less\n"
          "  --quick  one run at a hundredth of the size: a check, not a "
          "measure\n"
          "workloads (all, if none is named):\n ",
          to);
    for (size_t i = 0; i < WORKLOADS; i++) {
        fprintf(to, " %s", workloads[i].name);
    }
    fputc('\n', to);
}

static void name_workload(struct request *request, const char *name)
{
    for (size_t i = 0; i < WORKLOADS; i++) {
        if (strcmp(name, workloads[i].name) == 0) {
            request->named[i] = true;
            request->any_named = true;
            return;
        }
    }
    fprintf(stderr, "bench: unknown %s '%s'\n",
            name[0] == '-' ? "flag" : "workload", name);
    print_usage(stderr);
    exit(2);
}

static struct request parse_request(int argc, char **argv)
{
    struct request request = {.method.rounds = MOST_ROUNDS, .divisor = 1};

    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--tsv") == 0) {
            request.tab_separated = true;
        } else if (strcmp(argv[i], "--cpu") == 0) {
            request.method.cpu_time = true;
        } else if (strcmp(argv[i], "--quick") == 0) {
            request.method.rounds = 1;
            request.divisor = QUICK_DIVISOR;
        } else if (strcmp(argv[i], "--help") == 0) {
            print_usage(stdout);
            exit(0);
        } else {
            name_workload(&request, argv[i]);
        }
    }
    return request;
}

/** A quick check does not wait for the bridge to compile, unless asked to. */
static bool is_wanted(const struct request *request, size_t index)
{
    return request->any_named
               ? request->named[index]
               : request->divisor == 1 || !workloads[index].is_bridged;
}

static bool any_failed(const struct comparison *comparison)
{
    bool failed = false;

    for (enum side side = 0; side < SIDES; side++) {
        failed |= comparison->figures[side].status == FAILED;
    }
    return failed;
}

/** Fills in `results` for the workloads asked for. False if a run failed. */
static bool show_ratios(const struct request *request,
                        struct comparison results[WORKLOADS])
{
    bool failed = false;

    for (size_t i = 0; i < WORKLOADS; i++) {
        if (!is_wanted(request, i)) {
            continue;
        }
        results[i] =
            compare(&workloads[i], workloads[i].count / request->divisor,
                    request->method);
        failed |= any_failed(&results[i]);
        if (request->tab_separated) {
            print_tsv_rows(&results[i]);
        } else {
            print_ratio_rows(&results[i]);
        }
    }
    return !failed;
}

/** Sets each result that scales beside a smaller run. False if one failed. */
static bool show_scaling(struct method method,
                         const struct comparison results[WORKLOADS])
{
    bool failed = false;
    size_t shown = 0;

    for (size_t i = 0; i < WORKLOADS; i++) {
        const struct comparison *large = &results[i];

        if (large->workload == NULL || !large->workload->scales) {
            continue;
        }
        struct comparison small =
            compare(large->workload, large->count / SMALL_DIVISOR, method);

        if (shown++ == 0) {
            print_scale_head(small.count, large->count);
        }
        print_scale_rows(&small, large);
        failed |= any_failed(&small);
    }
    return !failed;
}

int main(int argc, char **argv)
{
    struct request request = parse_request(argc, argv);
    struct comparison results[WORKLOADS] = {0};

    setvbuf(stdout, NULL, _IOLBF, 0); /* Rows appear as they are measured. */
    if (request.tab_separated) {
        return show_ratios(&request, results) ? 0 : 1;
    }
    printf(
        "%s time, median of %zu; ratio is the peer's divided by ours.\n%s\n\n",
        request.method.cpu_time ? "CPU" : "Elapsed", request.method.rounds,
        BUILD_NOTE);
    print_ratio_head();

    bool succeeded = show_ratios(&request, results);

    return show_scaling(request.method, results) && succeeded ? 0 : 1;
}
