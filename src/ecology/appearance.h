/* How the salp model looks, to its creatures and on screen. All of this comes before the run. */
#ifndef ECOLOGY_APPEARANCE_H
#define ECOLOGY_APPEARANCE_H

#include "ecology/vibilia.h"

/* Adds every look and gauge, once the sea has all its categories and its Vibilia. */
bool appearance_add(throng_sim *sim, salp_sea *sea, const char *vibilia_name);

#endif
