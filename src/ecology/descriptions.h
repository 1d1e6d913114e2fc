/* The `describe` hooks of the creatures. */
#ifndef ECOLOGY_DESCRIPTIONS_H
#define ECOLOGY_DESCRIPTIONS_H

#include "throng/inspect.h"

void zooid_describe(throng_agent *self, throng_handle agent, throng_report *report);
void vibilia_describe(throng_agent *self, throng_handle agent, throng_report *report);
void animal_describe(throng_agent *self, throng_handle agent, throng_report *report);

#endif
