/* Not open_memstream, which drops what it has no memory for and shows no error. */
#include "base/memory_file.h"

#include "base/array.h"

#include <stdlib.h>
#include <string.h>

static ssize_t gather(void *cookie, const char *bytes, size_t count)
{
    memory_file *gathered = cookie;
    const size_t wanted = gathered->size + count + 1;
    if (wanted > gathered->capacity &&
        !array_grow(&gathered->bytes, &gathered->capacity, wanted, 1))
        return 0;
    memcpy(gathered->bytes + gathered->size, bytes, count);
    gathered->size += count;
    gathered->bytes[gathered->size] = '\0';
    return (ssize_t)count;
}

bool memory_file_open(memory_file *gathered)
{
    *gathered = (memory_file){0};
    gather(gathered, "", 0);
    if (gathered->bytes)
        gathered->file = fopencookie(gathered, "w", (cookie_io_functions_t){.write = gather});
    if (!gathered->file) {
        free(gathered->bytes);
        gathered->bytes = NULL;
    }
    return gathered->file != NULL;
}

bool memory_file_close(memory_file *gathered)
{
    FILE *file = gathered->file;
    if (!file)
        return false;
    gathered->file = NULL;
    const bool whole = !ferror(file);
    return fclose(file) == 0 && whole;
}

char *memory_file_take(memory_file *gathered)
{
    if (memory_file_close(gathered))
        return gathered->bytes;
    free(gathered->bytes);
    return NULL;
}
