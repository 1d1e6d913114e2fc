/* Loads models that read d.csv, in a test's scratch folder. */
#ifndef MODEL_SHEETS_H
#define MODEL_SHEETS_H

#include "model/loading.h"
#include "support/program.h"

static inline void write_bytes(const char *bytes, size_t size)
{
    FILE *file = fopen("d.csv", "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

static inline void write_sheet(const char *text)
{
    write_bytes(text, strlen(text));
}

#endif
