/* The `describe` hooks of a network's agents. */
#ifndef NETWORK_DESCRIPTIONS_H
#define NETWORK_DESCRIPTIONS_H

#include "throng/inspect.h"

void item_describe(throng_agent *self, throng_handle agent, throng_report *report);
void server_describe(throng_agent *self, throng_handle agent, throng_report *report);
void source_describe(throng_agent *self, throng_handle agent, throng_report *report);

#endif
