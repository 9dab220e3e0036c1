/** @file
 * Notes which line of a program is calling the library. programs.cmake puts
 * each such call inside RECORDED(), so the program itself stays as the book
 * shows it.
 */
#ifndef LOOPBOOK_SITE_CALLS_H
#define LOOPBOOK_SITE_CALLS_H

/** A call of the library that has not yet returned. */
struct open_call {
    const char *caller;      /**< The program's function that made it. */
    const char *callee;      /**< The library's. */
    int line;                /**< In the program's file. */
    struct open_call *outer; /**< The call that this one is inside, or NULL. */
};

/** Makes `call` the innermost. */
void recorded_call_begins(struct open_call *call);

/** Makes the one outside `call` the innermost again. */
void recorded_call_ends(struct open_call *call);

/** Calls the function `name`, and yields what it returns, if anything. */
#define RECORDED(name, ...)                                                    \
    __extension__({                                                            \
        __attribute__((                                                        \
            cleanup(recorded_call_ends))) struct open_call call_ = {           \
            .caller = __func__, .callee = #name, .line = __LINE__};            \
                                                                               \
        recorded_call_begins(&call_);                                          \
        (name)(__VA_ARGS__);                                                   \
    })

/** The path of the program's file. */
extern const char recorded_path[];

/** The program's own main(). */
int recorded_main(int argc, char **argv);

#endif
