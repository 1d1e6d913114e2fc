/* Empirical distributions whose values are in a CSV file. */
#ifndef MODEL_EMPIRICAL_FILE_H
#define MODEL_EMPIRICAL_FILE_H

#include "model/term.h"

/* Whether the text after a function's opening bracket names a data file. */
bool empirical_names_file(const function_def *function, span arguments);
/* Takes the arguments up to the closing bracket. */
bool empirical_from_file(compilation *job, const function_def *function, span *arguments,
                         term *result);

#endif
