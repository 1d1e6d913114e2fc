/* Keys whose value is the name of a CSV file. */
#ifndef MODEL_TABLE_H
#define MODEL_TABLE_H

#include "model/loaded.h"

/* From `arrivals.csv` or `arrivals.csv, COLUMN`. Returns false after failing the model. */
bool table_read_times(const throng_section *section, const throng_key_def *key, span text,
                      throng_times *field);

#endif
