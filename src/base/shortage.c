/* Words a shortage of memory, and foresees one. */
#include "base/shortage.h"

#include <sys/mman.h>

bool shortage_refuse(throng_error *error)
{
    return throng_error_set(error, THRONG_SYSTEM_FAILURE,
                            "throng: out of memory\n  free some, or raise `ulimit -v`");
}

bool shortage_give_cause(throng_error *cause)
{
    return throng_error_set(cause, THRONG_SYSTEM_FAILURE, "out of memory\n  free some");
}

bool shortage_spares(size_t bytes)
{
    void *room = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return room != MAP_FAILED && munmap(room, bytes) == 0;
}
