/* What a lineage records of salps and Vibilia. */
#ifndef ECOLOGY_VITALS_H
#define ECOLOGY_VITALS_H

#include "ecology/vibilia.h"

/* Before the run, once the kind has been added. */
void zooids_trace(const salp_category *category);
void vibilia_trace(const vibilia_species *species);

#endif
