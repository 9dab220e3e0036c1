#include "page.h"

static void print(struct runtime *runtime, size_t records, void *name)
{
    (void)runtime;
    page_log("%s hears of %zu", (char *)name, records);
}

CALLBACK(page_script, context)
{
    static struct mutation_observer elder, younger;
    struct mutations *mutations = &browser.mutations;

    elder = mutation_observer(mutations, print, "elder");
    younger = mutation_observer(mutations, print, "younger");

    page_microtask(say("first microtask"));
    mutations_record(mutations, &younger);
    page_microtask(say("second microtask"));
    mutations_record(mutations, &elder);
    mutations_record(mutations, &elder);
    mutations_record(mutations, &elder);
}
