/* open_memstream, with its failures in one place. */
#include "base/memory_file.h"

#include <stdlib.h>

bool memory_file_open(memory_file *gathered)
{
    *gathered = (memory_file){0};
    gathered->file = open_memstream(&gathered->bytes, &gathered->size);
    return gathered->file != NULL;
}

bool memory_file_close(memory_file *gathered)
{
    FILE *file = gathered->file;
    if (!file)
        return false;
    gathered->file = NULL;
    const bool whole = !ferror(file);
    return fclose(file) == 0 && whole && gathered->bytes;
}

char *memory_file_take(memory_file *gathered)
{
    if (memory_file_close(gathered))
        return gathered->bytes;
    free(gathered->bytes);
    return NULL;
}
