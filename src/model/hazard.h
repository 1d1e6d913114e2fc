/* The rate at which an exponential time ends. */
#ifndef MODEL_HAZARD_H
#define MODEL_HAZARD_H

#include "model/node.h"

/* It is the constant 0 for any other sort of time. The two may be one node. False after failing the
 * model. */
bool hazard_of(throng_model *model, const node *time, node *rate);
/* For what throng_formula_hazard gave, once its time has been compiled. */
bool hazard_finish(throng_formula *rate);

#endif
