/* Preloaded into a program, it refuses one request for memory or a thread: the one whose number,
 * from 1, is in FAULT_AT. With FAULT_LASTS it refuses all later ones too. It writes how many there
 * were to the file FAULT_COUNT. Fontconfig, cairo and FriBidi crash on a refusal, so their requests
 * are left out. */
#include <dlfcn.h>
#include <errno.h>
#include <execinfo.h>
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

static struct {
    const char *name;
    uintptr_t from, to;
} spared[] = {{.name = "/libfontconfig."}, {.name = "/libcairo."}, {.name = "/libfribidi."}};

enum { SPARED = sizeof spared / sizeof *spared, DEPTH = 12 };

static int locate_spared(struct dl_phdr_info *library, size_t size, void *unused)
{
    (void)size;
    (void)unused;
    for (int i = 0; i < SPARED; i++)
        for (const ElfW(Phdr) *part = library->dlpi_phdr;
             part < library->dlpi_phdr + library->dlpi_phnum; part++)
            if (part->p_flags & PF_X && strstr(library->dlpi_name, spared[i].name)) {
                spared[i].from = library->dlpi_addr + part->p_vaddr;
                spared[i].to = spared[i].from + part->p_memsz;
            }
    return 0;
}

static bool is_spared(void)
{
    void *callers[DEPTH];
    for (int depth = backtrace(callers, DEPTH); depth-- > 0;)
        for (int i = 0; i < SPARED; i++)
            if ((uintptr_t)callers[depth] - spared[i].from < spared[i].to - spared[i].from)
                return true;
    return false;
}

__attribute__((constructor)) static void arm(void)
{
    dl_iterate_phdr(locate_spared, NULL);
    is_spared(); /* the first backtrace allocates */
    make_thread = (thread_maker *)dlsym(RTLD_NEXT, "pthread_create");
    const char *at = getenv("FAULT_AT");
    fault_at = at ? strtol(at, NULL, 10) : 0;
    lasts = getenv("FAULT_LASTS") != NULL;
    unsetenv("LD_PRELOAD");
    armed = true;
}

__attribute__((destructor)) static void report(void)
{
    armed = false;
    const char *path = getenv("FAULT_COUNT");
    FILE *file = path ? fopen(path, "w") : NULL;
    if (file) {
        fprintf(file, "%ld\n", atomic_load(&requests));
        fclose(file);
    }
}

static bool refuses(void)
{
    const long number = armed && !is_spared() ? atomic_fetch_add(&requests, 1) + 1 : 0;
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
