/* Carries out a display program's instructions on a shown state. */
#ifndef ANIMATION_DISPLAY_H
#define ANIMATION_DISPLAY_H

#include "animation/script.h"
#include "animation/shown_state.h"

void display_perform(shown_state *state, const script *text, const instruction *order);
/* Forgets the glides and the message that are over; with `early`, those of arrivals to come too. */
void display_expire(shown_state *state, bool early);

#endif
