/* The entry point for libFuzzer: parses, runs and reports on any bytes. */
#include "report/report.h"

/* Small, so that an endless program costs the fuzzer little. */
enum {
    FUZZING_STEPS = 30000
};

int LLVMFuzzerTestOneInput(const char *bytes, size_t size);

int LLVMFuzzerTestOneInput(const char *bytes, size_t size)
{
    struct page page = {.file = or_exit(fopen("/dev/null", "w"))};
    struct puzzle puzzle;
    struct run run = {0};

    if (puzzle_load(&puzzle, "fuzz.js", bytes, size)) {
        puzzle.allowance.steps = FUZZING_STEPS;
        run_plainly(&run, &puzzle);
        report_run(&page, &run);
        if (run.vm.refusal.message != NULL) {
            write_text(page.file, tell_refusal(&page, &run));
        }
    }
    run_free(&run);
    puzzle_free(&puzzle);
    arena_free(&page.arena);
    fclose(page.file);
    return 0;
}
