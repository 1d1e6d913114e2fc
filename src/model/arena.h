/* Memory that is handed out in small pieces and freed all at once. */
#ifndef MODEL_ARENA_H
#define MODEL_ARENA_H

#include <stddef.h>

typedef struct arena_block arena_block;

/* Starts zeroed. */
typedef struct {
    arena_block *blocks;
    char *next;
    size_t room;
} arena;

/* Zeroed, or NULL if memory runs out. `alignment` is a power of two. */
void *arena_take(arena *memory, size_t size, size_t alignment);
void arena_free(arena *memory);

#define ARENA_NEW(memory, type, count)                                                             \
    ((__typeof__(type) *)arena_take((memory), sizeof(type) * (count), _Alignof(type)))

#endif
