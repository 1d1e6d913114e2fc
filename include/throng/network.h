/* The section kinds of the protected queue network. */
#ifndef THRONG_NETWORK_H
#define THRONG_NETWORK_H

#include "throng/model.h"

extern const throng_section_kind throng_source_kind, throng_queue_kind, throng_sink_kind;

#endif
