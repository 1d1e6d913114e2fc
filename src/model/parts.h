/* Expands the sections that stand for others: subnets, and those whose kind has an `expand` hook.
 */
#ifndef MODEL_PARTS_H
#define MODEL_PARTS_H

#include "model/overrides.h"

typedef struct assembly {
    size_t first_part, part_count; /* among the model's sections, before they are put in order */
    throng_point offset;           /* of its parts on the plan */

    /* Of a subnet. */
    template *plan;
    const setting **arguments; /* one for each parameter */
    throng_section *entry;     /* what its name stands for; NULL if its template does not say */
} assembly;

bool section_has_parts(const throng_section *section);

/* Makes all parts, applies the overrides that are left, and puts the sections in file order. False
 * after failing the model. */
bool parts_expand(throng_model *model, const document *parsed, overrides *changes);

/* Counts text that something shorter stands for. False once there is too much. */
bool parts_write_out(throng_model *model, size_t bytes);

#endif
