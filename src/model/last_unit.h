/* Finds a list such as `6, 12, 18 h`, whose unit a reader takes to be that of all its values. */
#ifndef MODEL_LAST_UNIT_H
#define MODEL_LAST_UNIT_H

#include "model/loaded.h"

/* What the values of one list have shown so far. Starts zeroed. */
typedef struct {
    span bare;    /* the first plain number besides 0 */
    span unit;    /* of the latest value, unless it is the one that plain numbers have */
    size_t units; /* how many values have one */
} unit_habits;

/* `value` is what the text was read as, in the key's unit. */
void last_unit_note(unit_habits *habits, const throng_model *model, span text, number value);
/* If only the last value has a unit, `cause` says so. */
bool last_unit_is_clear(const unit_habits *habits, throng_error *cause);

#endif
