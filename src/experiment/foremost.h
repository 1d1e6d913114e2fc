/* The few metrics that tell the most about a sweep, for when the user names none. */
#ifndef EXPERIMENT_FOREMOST_H
#define EXPERIMENT_FOREMOST_H

#include "experiment/catalogue.h"

/* In the summary's order. False if memory runs out. */
bool choose_foremost(const sweep_summary *summary, place_list *chosen);

#endif
