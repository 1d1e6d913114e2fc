/* Carries out a display program's instructions on a tableau. */
#ifndef ANIMATION_DISPLAY_H
#define ANIMATION_DISPLAY_H

#include "animation/script.h"
#include "animation/tableau.h"

void display_perform(tableau *state, const script *text, const instruction *order);
/* Forgets the glides and the message that are over; with `early`, those of arrivals to come too. */
void display_expire(tableau *state, bool early);

#endif
