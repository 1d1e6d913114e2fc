/* The section kinds of the classic problems of concurrency. */
#ifndef THRONG_CLASSICS_H
#define THRONG_CLASSICS_H

#include "throng/model.h"

THRONG_BEGIN_API

extern const throng_section_kind throng_philosophers_kind, throng_bounded_buffer_kind,
    throng_readers_writers_kind;

THRONG_END_API

#endif
