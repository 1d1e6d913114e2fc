/* Passes the newest of a stream of values from one thread to another, and neither ever waits.
 * It deals only in indices, 0 to 2, into three values that the caller keeps. */
#ifndef SCREEN_TRIPLE_BUFFER_H
#define SCREEN_TRIPLE_BUFFER_H

#include <stdatomic.h>
#include <stdbool.h>

enum { TRIPLE_BUFFER_SLOTS = 3 };

/* Invariant: the three indices differ. */
typedef struct {
    unsigned back;      /* the writer's */
    atomic_uint middle; /* with a flag that is set while the reader has not seen it */
    unsigned front;     /* the reader's */
} triple_buffer;

void triple_buffer_init(triple_buffer *buffer);
/* The writer gives up `back`, and gets another. */
void triple_buffer_publish(triple_buffer *buffer);
/* The reader trades `front` for the newest. False, and no trade, if nothing is new. */
bool triple_buffer_acquire(triple_buffer *buffer);

#endif
