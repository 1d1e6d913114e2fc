/* The section kinds of the salp model. */
#ifndef ECOLOGY_SALP_KINDS_H
#define ECOLOGY_SALP_KINDS_H

#include "throng/model.h"

/* List them in this order, and before any kind that places agents at time 0: obstacles go first. */
extern const throng_section_kind throng_salps_kind, throng_vibilia_kind, throng_sea_kind;

#endif
