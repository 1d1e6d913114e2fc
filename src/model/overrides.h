/* Overrides, NAME.KEY=VALUE. A section must have its own before it is expanded, and its parts can
 * have theirs only after, so they are applied in rounds. All fail the model when false. */
#ifndef MODEL_OVERRIDES_H
#define MODEL_OVERRIDES_H

#include "model/templates.h"

typedef struct override {
    struct override *next_of_part;
    const char *origin; /* what messages call it */
    span path, value;
    bool applied;
} override;

typedef struct {
    override *items;
    size_t count;
} overrides;

/* Whether it is [set], whose lines are overrides. */
bool overrides_own(const document_section *header);
/* The file's, and then the options'. Also applies those that name a template, which then hold for
 * all its subnets. */
bool overrides_read(throng_model *model, const document *parsed, const throng_load_options *options,
                    overrides *all);
/* Those of [run], and of the sections that are about to be expanded. */
bool overrides_apply_early(throng_model *model, overrides *all);
bool overrides_apply_rest(throng_model *model, overrides *all);

#endif
