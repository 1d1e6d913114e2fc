/* What to do about memory that has run out, or is about to. */
#ifndef BASE_SHORTAGE_H
#define BASE_SHORTAGE_H

#include "throng/base.h"

/* Sets "throng: out of memory", with its cure. Returns false. */
bool shortage_refuse(throng_error *error);

/* The same for a message whose reader puts its own words before it. */
bool shortage_give_cause(throng_error *cause);

/* Whether that many bytes could be had now. Ask before calling a library that would crash without.
 */
bool shortage_spares(size_t bytes);

#endif
