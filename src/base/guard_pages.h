/* Pages below a stack that fault when it overflows. */
#ifndef BASE_GUARD_PAGES_H
#define BASE_GUARD_PAGES_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/mman.h>

/* For a message, when that returns false. */
#define GUARD_PAGES_CURE                                                                           \
    "raise vm.max_map_count with sysctl, or use Linux 6.13 or later, whose guards need no "        \
    "mappings"

/* A guard region needs no mapping of its own. An older kernel has none: there each guard splits a
 * mapping in three, and this is false once the process may have no more. */
static inline bool guard_pages(char *start, size_t size)
{
    enum { GUARD_INSTALL = 102 }; /* MADV_GUARD_INSTALL, which Debian 12's headers lack */
    return madvise(start, size, GUARD_INSTALL) == 0 || mprotect(start, size, PROT_NONE) == 0;
}

#endif
