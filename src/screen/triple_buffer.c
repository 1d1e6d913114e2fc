/* Each exchange releases the slot that it gives and acquires the slot that it takes. */
#include "screen/triple_buffer.h"

static const unsigned unseen = 4;

void triple_buffer_init(triple_buffer *buffer)
{
    buffer->back = 0;
    atomic_init(&buffer->middle, 1);
    buffer->front = 2;
}

void triple_buffer_publish(triple_buffer *buffer)
{
    buffer->back =
        atomic_exchange_explicit(&buffer->middle, buffer->back | unseen, memory_order_acq_rel) &
        ~unseen;
}

bool triple_buffer_acquire(triple_buffer *buffer)
{
    /* Only the reader clears the flag, so it is still set at the exchange. */
    if (!(atomic_load_explicit(&buffer->middle, memory_order_relaxed) & unseen))
        return false;
    buffer->front =
        atomic_exchange_explicit(&buffer->middle, buffer->front, memory_order_acq_rel) & ~unseen;
    return true;
}
