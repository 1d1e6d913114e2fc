/* Schedules: a value from each time on. */
#ifndef MODEL_SCHEDULE_H
#define MODEL_SCHEDULE_H

#include "model/loaded.h"

/* False after failing the model. */
bool schedule_read(const throng_section *section, const setting *given, throng_schedule *field);

#endif
