/* What a name means where it is written. Inside a template it is a parameter, then a sibling part,
 * then a section outside all templates. */
#ifndef MODEL_SCOPE_H
#define MODEL_SCOPE_H

#include "model/spelling.h"
#include "throng/model.h"

/* Zeroed for text outside templates. */
typedef struct {
    const throng_section *instance; /* whose parameters and parts it can name */
    /* Whose value the text is, if any. It cannot name itself, so that a default such as
     * `exit = exit` means the section. */
    const struct setting *parameter;
} scope;

/* NULL if the name is no parameter there. */
const struct setting *scope_parameter(scope where, span name);
/* While the text is just a parameter's name, replaces it by that one's value and scope. */
void scope_follow(scope *where, span *text);
/* Rewrites a name or a metric as it is spelt outside templates. `where` becomes the scope of the
 * text that its first word came from. False if memory runs out. */
bool scope_qualify(scope *where, span *path);
throng_section *scope_find_section(throng_model *model, scope where, span name);

void scope_offer_parameters(scope where, guess *nearest);
void scope_offer_parts(scope where, guess *nearest);

#endif
