/* Memory that is handed out in small pieces and freed all at once. */
#ifndef MODEL_ARENA_H
#define MODEL_ARENA_H

#include <stdbool.h>
#include <stddef.h>

typedef struct arena_block arena_block;

/* Starts zeroed. */
typedef struct {
    arena_block *blocks;
    char *next;
    size_t room;
    bool exhausted; /* a request has failed, so whatever was made with it is in doubt */
} arena;

/* One that begins in an array of zeros, and so cannot fail until that is used up. */
#define ARENA_IN(zeros) ((arena){.next = (zeros), .room = sizeof(zeros)})

/* Zeroed, or NULL if memory runs out. `alignment` is a power of two. */
void *arena_take(arena *memory, size_t size, size_t alignment);
void arena_free(arena *memory);

#define ARENA_NEW(memory, type, count)                                                             \
    ((__typeof__(type) *)arena_take((memory), sizeof(type) * (count), _Alignof(type)))

#endif
