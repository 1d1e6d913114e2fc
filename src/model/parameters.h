/* A template's parameters within expressions. Those that return a bool leave a cause if false. */
#ifndef MODEL_PARAMETERS_H
#define MODEL_PARAMETERS_H

#include "model/loaded.h"
#include "model/term.h"

/* Moves the job into the scope of a parameter's value, which is about to be read. */
bool parameter_enter(compilation *job, const setting *parameter);
/* `text` has been read as a unit, so none of its words may be a parameter too. */
bool parameters_spare_unit(compilation *job, span text);
/* Adds to a cause the values that the job took from parameters. */
throng_error parameters_annotate(const compilation *job);

#endif
