/* Memory that is handed out in small pieces and freed all at once. */
#include "model/arena.h"

#include <stdint.h>
#include <stdlib.h>

enum { SMALLEST_BLOCK = 8 << 10, LARGEST_BLOCK = 4 << 20 };

struct arena_block {
    arena_block *older;
    size_t size;
    char bytes[];
};

void *arena_take(arena *memory, size_t size, size_t alignment)
{
    const size_t wanted = size + alignment;
    if (wanted > memory->room) {
        const size_t doubled = memory->blocks ? 2 * memory->blocks->size : SMALLEST_BLOCK;
        const size_t usual = doubled < LARGEST_BLOCK ? doubled : LARGEST_BLOCK;
        const size_t room = wanted > usual ? wanted : usual;
        arena_block *block = calloc(1, sizeof *block + room);
        memory->exhausted |= !block;
        if (!block)
            return NULL;
        block->older = memory->blocks;
        block->size = room;
        *memory = (arena){block, block->bytes, room, memory->exhausted};
    }
    const size_t padding = -(uintptr_t)memory->next & (alignment - 1);
    char *piece = memory->next + padding;
    memory->next = piece + size;
    memory->room -= padding + size;
    return piece;
}

void arena_free(arena *memory)
{
    while (memory->blocks) {
        arena_block *block = memory->blocks;
        memory->blocks = block->older;
        free(block);
    }
    *memory = (arena){0};
}
