/* What a restored model changes. A checkpoint holds a digest of each key's value, so that it makes
 * no difference whether a change comes from an override, a parameter, a data file or an edit. */
#ifndef MODEL_BRANCH_H
#define MODEL_BRANCH_H

#include "model/loaded.h"

/* Once the model has its simulation. */
void branch_enlist(throng_model *model);

#endif
