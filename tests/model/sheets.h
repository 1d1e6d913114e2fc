/* Loads models that read d.csv, in a test's scratch folder. */
#ifndef MODEL_SHEETS_H
#define MODEL_SHEETS_H

#include "model/loading.h"
#include "support/program.h"

static inline void write_sheet(const char *text)
{
    write_file("d.csv", text);
}

#endif
