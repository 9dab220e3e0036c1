/*
 * After ANSWER(name), the rest of the process gets our_name() when it calls
 * name(). The function that it meant to call is real_name().
 */
#ifndef LOOPBOOK_ANSWER_H
#define LOOPBOOK_ANSWER_H

typedef void any_function(void);

#ifndef __APPLE__

/** Returns the definition of `name` that ours is hiding, or NULL. */
any_function *find_hidden(const char *name);

#define ANSWER(name)                                                           \
    static __typeof__(name) our_##name;                                        \
    __typeof__(name) *real_##name;                                             \
    __attribute__((constructor)) static void find_##name(void)                 \
    {                                                                          \
        real_##name = (__typeof__(name) *)find_hidden(#name);                  \
    }                                                                          \
    __attribute__((alias("our_" #name),                                        \
                   visibility("default"))) __typeof__(name)(name)

#else

/* dyld swaps each such pair, in every library but the one that lists it. */
#define ANSWER(name)                                                           \
    static __typeof__(name) our_##name;                                        \
    __typeof__(name) *real_##name = name;                                      \
    __attribute__((used, section("__DATA,__interpose"))) static any_function   \
        *swap_##name[] = {(any_function *)our_##name, (any_function *)(name)}

#endif
#endif
