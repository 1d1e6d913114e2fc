/* The [run] section, which sets the clock and makes the simulation. */
#ifndef MODEL_RUN_SECTION_H
#define MODEL_RUN_SECTION_H

#include "model/loaded.h"

/* Comes before any other section is filled, because their times need its unit and tick. */
bool run_section_start(throng_section *section, const throng_load_options *options);
/* Once all sections are built: whether its keys suit them. */
bool run_section_check(const throng_section *section);

#endif
