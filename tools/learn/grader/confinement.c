/* Linux's Landlock lets any process give up the right to open files, for itself
 * and all that it starts. Its few numbers are spelt out here, since a C library
 * may come without the kernel's headers, or with older ones. */
#define _GNU_SOURCE
#include "confinement.h"

#include "lines.h"
#include "places.h"
#include "toolchain.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool confining;

/** What one program may touch. */
struct cell {
    const char *scratch;
    const struct strings *readable;
    struct strings system;
    char *search_path;
};

/** Returns a new string: the folder above the one that holds the compiler. */
static char *compilers_prefix(void)
{
    char *compiler = locate_program(((const char *[]){COMPILER})[0]);
    char *prefix = folder_of(compiler != NULL ? compiler : "/usr/bin/cc", 2);

    free(compiler);
    return prefix;
}

/** Not all of /usr, nor of the compiler's prefix: a book may be kept there. */
static struct strings system_folders(void)
{
    static const char *const parts[] = {
        "bin", "lib", "lib32", "lib64", "libexec", "include", "*-linux-*"};
    char *own = compilers_prefix();
    const char *prefixes[] = {"", "/usr", "/usr/local", own};
    struct strings folders = {0};

    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++) {
        for (size_t j = 0; j < sizeof parts / sizeof *parts; j++) {
            find_paths(&folders, prefixes[i], parts[j]);
        }
    }
    free(own);
    return folders;
}

bool is_open_to_all(const char *path)
{
    struct strings folders = system_folders();
    bool is_open = false;

    for (size_t i = 0; i < folders.count; i++) {
        is_open |= is_within(path, folders.items[i]);
    }
    strings_free(&folders);
    return is_open;
}

#ifdef __linux__
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

enum system_call {
    CLOSE_RANGE = 436,
    CREATE_RULESET = 444,
    ADD_RULE = 445,
    RESTRICT_SELF = 446
};

enum right {
    EXECUTE = 1 << 0,
    WRITE_FILE = 1 << 1,
    READ_FILE = 1 << 2,
    READ_FOLDER = 1 << 3,
    MAKE_DEVICE = 1 << 6 | 1 << 11,
    TRUNCATE = 1 << 14,
    REACH_SOCKET = 1 << 16,
    TO_READ = EXECUTE | READ_FILE | READ_FOLDER,
    OF_A_FILE = EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE
};

/** The versions of Landlock that brought what is used here. */
enum version {
    GUARDS_TRUNCATION = 3,
    GUARDS_SIGNALS = 6, /* And abstract sockets. */
    GUARDS_SOCKETS = 9
};

enum {
    ASK_VERSION = 1,
    RULE_FOR_A_PATH = 1,
    SIGNALS_AND_ABSTRACT_SOCKETS = 3,
    CLOSE_AT_EXEC = 4
};

static long landlock_version(void)
{
    return syscall(CREATE_RULESET, NULL, (size_t)0, ASK_VERSION);
}

static const char *obstacle(void)
{
    long version = landlock_version();

    if (version < 0) {
        return "this Linux has no Landlock, or a container forbids it";
    }
    return version < GUARDS_TRUNCATION
               ? "before Linux 6.2, Landlock lets a program empty any file"
               : NULL;
}

/** A path that cannot be opened is not allowed. Returns its open descriptor. */
static int allow(long ruleset, const char *path, uint64_t rights)
{
    struct {
        uint64_t rights;
        int32_t fd;
    } rule = {rights, open(path, O_PATH)};
    struct stat status;

    if (rule.fd >= 0 && fstat(rule.fd, &status) == 0) {
        rule.rights &= S_ISDIR(status.st_mode) ? rights : OF_A_FILE;
        syscall(ADD_RULE, ruleset, RULE_FOR_A_PATH, &rule, 0);
    }
    return rule.fd;
}

static void allow_reading(long ruleset, const struct strings *paths)
{
    for (size_t i = 0; i < paths->count; i++) {
        close(allow(ruleset, paths->items[i], TO_READ));
    }
}

static int give_up_rights(const struct cell *cell)
{
    long version = landlock_version();
    struct {
        uint64_t files, network, scopes;
    } guarded = {
        .files = 2 * (version >= GUARDS_SOCKETS ? REACH_SOCKET : TRUNCATE) - 1U,
        .scopes = version >= GUARDS_SIGNALS ? SIGNALS_AND_ABSTRACT_SOCKETS : 0};
    long ruleset = syscall(CREATE_RULESET, &guarded, sizeof guarded, 0);

    if (ruleset < 0 || syscall(CLOSE_RANGE, 3, ~0U, CLOSE_AT_EXEC) != 0) {
        return -errno;
    }
    allow_reading(ruleset, &cell->system);
    allow_reading(ruleset, cell->readable);
    close(
        allow(ruleset, cell->scratch, guarded.files & ~(uint64_t)MAKE_DEVICE));
    close(allow(ruleset, "/etc/ld.so.cache", TO_READ));
    close(allow(ruleset, "/dev/null", OF_A_FILE));
    /* The sanitizers read this. It stays open, or the kernel might forget the
     * folder and make a new one, to which the rule would not apply. */
    allow(ruleset, "/proc/self", TO_READ);
    return prctl(PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L) == 0 &&
                   syscall(RESTRICT_SELF, ruleset, 0) == 0 && clearenv() == 0
               ? 0
               : -errno;
}
#else
static const char *obstacle(void)
{
    return "it takes Landlock, which only Linux has";
}

static int give_up_rights(const struct cell *cell)
{
    (void)cell;
    return -ENOSYS;
}
#endif

const char *confinement_begin(void)
{
    const char *problem = obstacle();

    confining = problem == NULL;
    return problem;
}

bool is_confining(void)
{
    return confining;
}

static int enter(const void *context)
{
    const struct cell *cell = context;
    int error = give_up_rights(cell);

    setenv("PATH", cell->search_path, 1);
    setenv("TMPDIR", cell->scratch, 1);
    return error;
}

int child_run_confined(struct child *child, const char *const argv[],
                       struct child_options options, const char *scratch,
                       const struct strings *readable)
{
    if (!confining) {
        return child_run(child, argv, options);
    }
    char *prefix = compilers_prefix();
    char *whole = whole_path(scratch);
    struct cell cell = {whole, readable, system_folders(),
                        format("%s/bin:/usr/local/bin:/usr/bin:/bin", prefix)};

    options.prepare = enter;
    options.context = &cell;
    int error = child_run(child, argv, options);

    strings_free(&cell.system);
    free(cell.search_path);
    free(whole);
    free(prefix);
    return error;
}
