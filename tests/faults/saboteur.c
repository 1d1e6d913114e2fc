/* Preloaded into a program, it refuses one request for memory or a thread: the one whose number,
 * from 1, is in FAULT_AT. With FAULT_LASTS it refuses all later ones too. Some libraries crash on a
 * refusal, so their requests are left out.
 *
 * To the file FAULT_LIST it writes the numbers that are worth refusing: the first, second, fourth,
 * eighth and so on to come from each call stack. Each has a name for its stack and its rank there,
 * which is the same in any run of the program. */
#include <dlfcn.h>
#include <errno.h>
#include <execinfo.h>
#include <fcntl.h>
#include <link.h>
#include <malloc.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

/* NOLINTBEGIN(bugprone-reserved-*,cert-dcl*,readability-*,concurrency-*,performance-*) */
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);
void *__libc_memalign(size_t alignment, size_t size);

typedef int thread_maker(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *);

static thread_maker *make_thread;
static atomic_long requests;
static long fault_at;
static bool armed, lasts;
static int list = -1;

static const char *const SPARED[] = {"/libfontconfig.", "/libcairo.",  "/libfribidi.",
                                     "/libhdf5",        "/libnetcdf.", "/ld-linux"};

enum { NEAR_CALLERS = 12, ALL_CALLERS = 48, STACK_SLOTS = 1 << 22, PAGE = 4096 };

static bool is_spared(void)
{
    void *callers[NEAR_CALLERS];
    struct dl_find_object found;
    for (int depth = backtrace(callers, NEAR_CALLERS); depth-- > 0;)
        for (size_t i = 0; i < sizeof SPARED / sizeof *SPARED; i++)
            if (_dl_find_object(callers[depth], &found) == 0 &&
                strstr(found.dlfo_link_map->l_name, SPARED[i]))
                return true;
    return false;
}

__attribute__((constructor)) static void arm(void)
{
    is_spared(); /* the first backtrace allocates */
    make_thread = (thread_maker *)dlsym(RTLD_NEXT, "pthread_create");
    const char *at = getenv("FAULT_AT");
    fault_at = at ? strtol(at, NULL, 10) : 0;
    lasts = getenv("FAULT_LASTS") != NULL;
    const char *path = getenv("FAULT_LIST");
    if (path)
        list = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_CLOEXEC, 0666);
    unsetenv("LD_PRELOAD");
    armed = true;
}

__attribute__((destructor)) static void disarm(void)
{
    armed = false;
}

static void offer(long number)
{
    static atomic_uint visits[STACK_SLOTS];
    void *callers[ALL_CALLERS];
    uint64_t stack = 0;
    for (int depth = backtrace(callers, ALL_CALLERS); depth-- > 0;)
        stack = (stack ^ stack >> 32 ^ (uintptr_t)callers[depth] % PAGE) * 0x9E3779B97F4A7C15;
    const unsigned earlier = atomic_fetch_add(&visits[(stack >> 32) % STACK_SLOTS], 1);
    char line[64];
    const int length = snprintf(line, sizeof line, "%ld %lx.%u\n", number, stack, earlier);
    if (!(earlier & (earlier + 1)) && write(list, line, (size_t)length) < 0)
        abort();
}

static bool refuses(void)
{
    const long number = armed && !is_spared() ? atomic_fetch_add(&requests, 1) + 1 : 0;
    if (number && list >= 0)
        offer(number);
    if (!fault_at || number < fault_at || (number > fault_at && !lasts))
        return false;
    errno = ENOMEM;
    return true;
}

void *malloc(size_t size)
{
    return refuses() ? NULL : __libc_malloc(size);
}

void *calloc(size_t count, size_t size)
{
    return refuses() ? NULL : __libc_calloc(count, size);
}

void *realloc(void *block, size_t size)
{
    return size && refuses() ? NULL : __libc_realloc(block, size);
}

void *aligned_alloc(size_t alignment, size_t size)
{
    return refuses() ? NULL : __libc_memalign(alignment, size);
}

void *mmap(void *address, size_t size, int protection, int flags, int file, off_t offset)
{
    return refuses() ? MAP_FAILED
                     : (void *)syscall(SYS_mmap, address, size, protection, flags, file, offset);
}

int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*body)(void *),
                   void *argument)
{
    return refuses() ? EAGAIN : make_thread(thread, attributes, body, argument);
}
/* NOLINTEND(bugprone-reserved-*,cert-dcl*,readability-*,concurrency-*,performance-*) */
