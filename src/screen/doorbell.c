/* An eventfd, which stays open so that a late signal cannot write to another file. */
#include "screen/doorbell.h"

#include <errno.h>
#include <poll.h>
#include <stdatomic.h>
#include <sys/eventfd.h>

static atomic_int rings = -1;

bool doorbell_fit(void)
{
    if (atomic_load(&rings) < 0)
        atomic_store(&rings, eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK));
    return atomic_load(&rings) >= 0;
}

void doorbell_ring(void)
{
    const int interrupted = errno, file = atomic_load(&rings);
    if (file >= 0)
        eventfd_write(file, 1);
    errno = interrupted;
}

void doorbell_wait(int file, int milliseconds)
{
    struct pollfd awaited[] = {{atomic_load(&rings), POLLIN, 0}, {file, POLLIN, 0}};
    eventfd_t count = 0;
    if (poll(awaited, 2, milliseconds) > 0 && awaited[0].revents)
        eventfd_read(awaited[0].fd, &count);
}
