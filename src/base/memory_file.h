/* A stream that gathers its bytes in memory. */
#ifndef BASE_MEMORY_FILE_H
#define BASE_MEMORY_FILE_H

#include <stdbool.h>
#include <stdio.h>

/* It must not move while it is open. */
typedef struct {
    FILE *file;
    char *bytes; /* once it is flushed or closed, with a zero after them; the caller frees them */
    size_t size, capacity;
} memory_file;

/* Each is false if memory ran out. It may be closed whatever opening returned. */
bool memory_file_open(memory_file *gathered);
bool memory_file_close(memory_file *gathered);
/* Closes it, and returns its bytes; or frees those and returns NULL. */
char *memory_file_take(memory_file *gathered);

#endif
